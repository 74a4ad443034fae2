// The few declarations of NCCL that the test uses. The toolkit has none.
enum ncclResult_t { ncclSuccess };
enum ncclDataType_t { ncclFloat };
enum ncclRedOp_t { ncclSum };
typedef struct ncclComm *ncclComm_t;
extern "C" {
ncclResult_t ncclMemAlloc(void **ptr, size_t size);
ncclResult_t ncclMemFree(void *ptr);
ncclResult_t ncclAllReduce(const void *sendbuff, void *recvbuff, size_t count, ncclDataType_t, ncclRedOp_t, ncclComm_t, cudaStream_t stream);
ncclResult_t ncclBroadcast(const void *sendbuff, void *recvbuff, size_t count, ncclDataType_t, int root, ncclComm_t, cudaStream_t stream);
ncclResult_t ncclSend(const void *sendbuff, size_t count, ncclDataType_t, int peer, ncclComm_t, cudaStream_t stream);
}
