// The C and C++ libraries, and the operations that containers expand to.

#include "models/Model.h"

namespace cudatidy::models {

static constexpr Row Rows[] = {
    {"malloc valloc _mm_malloc _aligned_malloc", "bytes *=_ -> host"},
    {"alloca", "bytes -> container"},
    {"calloc", "count bytes -> host zeroed"},
    {"aligned_alloc memalign", "_ bytes -> host"},
    {"posix_memalign", "out _ bytes -> host"},
    {"realloc", "free bytes -> host"},
    {"strdup strndup", "read *=_ -> host"},
    {"free _mm_free _aligned_free", "free -> host"},
    {"operator~new", "bytes *=_ -> new"},
    {"operator~new[]", "bytes *=_ -> new[]"},
    {"operator~delete", "free *=_ -> new"},
    {"operator~delete[]", "free *=_ -> new[]"},

    {"memcpy memmove", "dst src bytes -> first"},
    {"memset", "dst value bytes -> first"},
    {"bzero", "dst bytes"},
    {"memcmp strcmp strncmp strcasecmp strncasecmp strspn strcspn",
     "read read *=_"},
    {"strlen strnlen atoi atol atoll atof puts perror", "read *=_"},
    {"strchr strrchr strstr memchr", "read *=_ -> first"},
    {"strcpy strncpy strcat strncat", "write read *=_ -> first"},
    {"fread fgets qsort", "write *=_"},
    {"read pread recv", "_ write *=_"},
    {"fwrite fputs", "read *=_"},
    {"write pwrite send", "_ read *=_"},
    {"printf fprintf", "*=text"},
    {"sprintf snprintf", "write *=text"},
    {"scanf", "read *=write"},
    {"fscanf sscanf", "text read *=write"},
    {"std::*::read", "write _"},
    {"std::*::write", "read _"},
    {"std::operator<< std::*::operator<<", "*=text"},
    {"exit _exit _Exit quick_exit abort", "*=_ -> exit"},

    {"std::min_element std::max_element std::minmax_element std::find "
     "std::find_if std::find_if_not std::lower_bound std::upper_bound "
     "std::adjacent_find",
     "read _ -> first"},
    {"std::accumulate std::reduce std::count std::count_if std::all_of "
     "std::any_of std::none_of std::is_sorted std::binary_search",
     "read _"},
    {"std::equal std::mismatch std::inner_product", "read _ read"},
    {"std::for_each std::for_each_n", "host _"},
    {"std::sort std::stable_sort std::fill std::fill_n std::iota std::generate "
     "std::generate_n std::reverse std::shuffle std::random_shuffle "
     "std::nth_element std::partial_sort std::unique std::partition "
     "std::replace std::rotate std::uninitialized_fill*",
     "write _"},
    {"std::copy std::copy_n std::copy_if std::move std::partial_sum "
     "std::inclusive_scan std::exclusive_scan std::reverse_copy "
     "std::uninitialized_copy*",
     "read _ write"},
    {"std::transform", "read _ *=host"},
    {"std::distance", "_ _"},
    {"std::next std::prev", "_ _ -> first"},

    {"container~allocate container~block", "bytes -> container"},
    {"container~allocate~on~device", "bytes -> device-container"},
    {"container~release", "free -> container"},
    {"container~resize", "_ bytes -> resize"},
    {"container~length", "_ bytes -> length"},
    {"container~copy", "dst src bytes"},
    {"container~clear", "dst value bytes"},
    {"container~read", "read"},
    {"container~write", "write"},
};

llvm::ArrayRef<Row> hostFunctions() { return Rows; }

} // namespace cudatidy::models
