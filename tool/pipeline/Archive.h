// Turns plain data into bytes and back, for the workers and the cache. A struct
// is taken field by field, so one that gains a field needs no change here. The
// bytes are meant for the same build of the tool.

#ifndef CUDA_TIDY_PIPELINE_ARCHIVE_H
#define CUDA_TIDY_PIPELINE_ARCHIVE_H

#include "report/Finding.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <cstring>
#include <type_traits>

namespace cudatidy::pipeline {
namespace archive {

template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <typename T>
concept Optional = requires(T Value) { Value.has_value(); };
template <typename T>
concept Collection = requires(T Value) { Value.begin(); };
template <typename T>
concept Map = requires { typename T::mapped_type; };
template <typename T>
concept Set = !Map<T> && requires { typename T::key_type; };

struct AnyField {
  template <typename T> operator T() const;
};

/// How many fields a struct or a pair has: the most initialisers that it takes.
template <typename T, typename... Fields> constexpr int fieldCount() {
  if constexpr (requires { &T::second; })
    return 2;
  else if constexpr (requires { T{Fields()..., AnyField()}; })
    return fieldCount<T, Fields..., AnyField>();
  else
    return sizeof...(Fields);
}

template <typename T, typename Visitor> void forEachField(T &Value, Visitor V) {
  auto Each = [&](auto &...Field) { (V(Field), ...); };
  static_assert(fieldCount<std::remove_const_t<T>>() <= 16);
#define CUDA_TIDY_FIELDS(Count, ...)                                           \
  if constexpr (fieldCount<std::remove_const_t<T>>() == (Count)) {             \
    auto &[__VA_ARGS__] = Value;                                               \
    Each(__VA_ARGS__);                                                         \
  }
  CUDA_TIDY_FIELDS(1, A)
  CUDA_TIDY_FIELDS(2, A, B)
  CUDA_TIDY_FIELDS(3, A, B, C)
  CUDA_TIDY_FIELDS(4, A, B, C, D)
  CUDA_TIDY_FIELDS(5, A, B, C, D, E)
  CUDA_TIDY_FIELDS(6, A, B, C, D, E, F)
  CUDA_TIDY_FIELDS(7, A, B, C, D, E, F, G)
  CUDA_TIDY_FIELDS(8, A, B, C, D, E, F, G, H)
  CUDA_TIDY_FIELDS(9, A, B, C, D, E, F, G, H, I)
  CUDA_TIDY_FIELDS(10, A, B, C, D, E, F, G, H, I, J)
  CUDA_TIDY_FIELDS(11, A, B, C, D, E, F, G, H, I, J, K)
  CUDA_TIDY_FIELDS(12, A, B, C, D, E, F, G, H, I, J, K, L)
  CUDA_TIDY_FIELDS(13, A, B, C, D, E, F, G, H, I, J, K, L, M)
  CUDA_TIDY_FIELDS(14, A, B, C, D, E, F, G, H, I, J, K, L, M, N)
  CUDA_TIDY_FIELDS(15, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O)
  CUDA_TIDY_FIELDS(16, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P)
#undef CUDA_TIDY_FIELDS
}

template <typename T> void write(std::string &Bytes, const T &Value) {
  if constexpr (Scalar<T>) {
    Bytes.append(reinterpret_cast<const char *>(&Value), sizeof Value);
  } else if constexpr (std::is_convertible_v<T, llvm::StringRef>) {
    write(Bytes, Value.size());
    Bytes.append(Value.data(), Value.size());
  } else if constexpr (Optional<T>) {
    write(Bytes, Value.has_value());
    if (Value)
      write(Bytes, *Value);
  } else if constexpr (Collection<T>) {
    write(Bytes, size_t(Value.size()));
    for (const auto &Item : Value)
      write(Bytes, Item);
  } else {
    forEachField(Value, [&](const auto &Field) { write(Bytes, Field); });
  }
}

struct Reader {
  llvm::StringRef Rest;
  bool Failed = false;

  llvm::StringRef take(size_t Size) {
    Failed |= Size > Rest.size();
    llvm::StringRef Front = Rest.take_front(Size);
    Rest = Rest.substr(Size);
    return Front;
  }

  template <typename T> T next() {
    T Value{};
    read(Value);
    return Value;
  }

  template <typename T> void read(T &Value) {
    if constexpr (Scalar<T>) {
      if (llvm::StringRef Raw = take(sizeof Value); !Failed)
        std::memcpy(&Value, Raw.data(), sizeof Value);
    } else if constexpr (std::is_convertible_v<T, llvm::StringRef>) {
      Value = take(next<size_t>());
    } else if constexpr (Optional<T>) {
      if (next<bool>())
        Value = next<typename T::value_type>();
    } else if constexpr (Collection<T>) {
      auto Left = next<size_t>();
      if constexpr (requires { Value.reserve(Left); })
        Value.reserve(std::min(Left, Rest.size()));
      for (; Left > 0 && !Failed; --Left)
        if constexpr (Map<T>)
          Value.insert(
              next<std::pair<typename T::key_type, typename T::mapped_type>>());
        else if constexpr (Set<T>)
          Value.insert(next<typename T::key_type>());
        else
          Value.insert(Value.end(), next<typename T::value_type>());
    } else {
      forEachField(Value, [&](auto &Field) { read(Field); });
    }
  }
};

} // namespace archive

template <typename... Types> std::string pack(const Types &...Values) {
  std::string Bytes;
  (archive::write(Bytes, Values), ...);
  return Bytes;
}

/// A StringRef in the result points into Bytes.
template <typename T> std::optional<T> unpack(llvm::StringRef Bytes) {
  archive::Reader R{Bytes};
  T Value = R.next<T>();
  if (R.Failed || !R.Rest.empty())
    return std::nullopt;
  return Value;
}

/// Lets Change rewrite each Location that Value holds, at any depth.
template <typename T>
void forEachLocation(T &Value, llvm::function_ref<void(Location &)> Change) {
  using namespace archive;
  if constexpr (std::is_same_v<T, Location>) {
    Change(Value);
  } else if constexpr (Scalar<T> || std::is_same_v<T, std::string> ||
                       std::is_same_v<T, std::vector<bool>>) {
    return;
  } else if constexpr (Optional<T>) {
    if (Value)
      forEachLocation(*Value, Change);
  } else if constexpr (Map<T>) {
    T Changed;
    while (!Value.empty()) {
      auto Node = Value.extract(Value.begin());
      forEachLocation(Node.key(), Change);
      forEachLocation(Node.mapped(), Change);
      Changed.insert(Changed.end(), std::move(Node));
    }
    Value = std::move(Changed);
  } else if constexpr (Collection<T>) {
    for (auto &Item : Value)
      forEachLocation(Item, Change);
  } else {
    forEachField(Value, [&](auto &Field) { forEachLocation(Field, Change); });
  }
}

} // namespace cudatidy::pipeline

#endif
