// A driver that forwards to a real one, misbehaves on request and counts what it
// is asked to do. Its settings are read from "<library>.conf", one "name value"
// a line, and can be changed with mock_set. mock.go lists them.
//
// One of STYLE_EXPORTS, STYLE_PIXEL and STYLE_DISPATCH chooses how it is entered.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PUBLIC __attribute__((visibility("default")))

#define FUNCTIONS(X) \
	X(clGetPlatformIDs) X(clGetPlatformInfo) X(clGetDeviceIDs) X(clGetDeviceInfo) X(clCreateContext) \
	X(clReleaseContext) X(clCreateCommandQueue) X(clCreateCommandQueueWithProperties) X(clReleaseCommandQueue) \
	X(clCreateBuffer) X(clReleaseMemObject) X(clCreateProgramWithSource) X(clCreateProgramWithBinary) \
	X(clReleaseProgram) X(clBuildProgram) X(clGetProgramInfo) X(clGetProgramBuildInfo) X(clCreateKernel) \
	X(clReleaseKernel) X(clSetKernelArg) X(clGetKernelWorkGroupInfo) X(clWaitForEvents) X(clGetEventInfo) \
	X(clRetainEvent) X(clReleaseEvent) X(clGetEventProfilingInfo) X(clFlush) X(clFinish) X(clEnqueueReadBuffer) \
	X(clEnqueueWriteBuffer) X(clEnqueueCopyBuffer) X(clEnqueueMapBuffer) X(clEnqueueUnmapMemObject) \
	X(clEnqueueNDRangeKernel)

#define NUMBERS(X) \
	X(fail) X(keep_failing) X(fail_late) X(wrong_pixels) X(invalid_binary) X(no_platform) X(no_device) X(gpu) \
	X(max_allocation) X(memory) X(work_group) X(own_memory) X(no_local_memory) X(fast_local_memory) \
	X(hang_at) X(fail_allocations) X(local_memory) X(drivers_local_memory) X(no_clock) X(opencl_1_1) \
	X(copies_wrapped) X(written) X(wrapped) X(pinned) \
	X(calls) X(commands) X(objects) X(compiled) X(binaries) X(launches) X(maps) X(transfers) X(bytes) X(enabled)
#define TEXTS(X) X(target) X(crash) X(hang) X(hide) X(name) X(version) X(refuse_source) X(hang_on_source)

#define DECLARE_NUMBER(n) atomic_long n;
#define DECLARE_TEXT(n) char n[1024];
static struct { NUMBERS(DECLARE_NUMBER) TEXTS(DECLARE_TEXT) } mock;

static cl_icd_dispatch real, table;
static struct { cl_icd_dispatch *dispatch; } platform = {&table};
static cl_platform_id real_platform;
static _Atomic(cl_event) poisoned;
static _Atomic(cl_program) refused, hung_on;
static char self[1024];

PUBLIC int mock_set(const char *key, const char *value) {
#define SET_NUMBER(n) if (!strcmp(key, #n)) { mock.n = atol(value); return 1; }
#define SET_TEXT(n) if (!strcmp(key, #n)) { snprintf(mock.n, sizeof mock.n, "%s", value); return 1; }
	NUMBERS(SET_NUMBER) TEXTS(SET_TEXT)
	return 0;
}

PUBLIC long mock_get(const char *key) {
#define GET_NUMBER(n) if (!strcmp(key, #n)) return mock.n;
	NUMBERS(GET_NUMBER)
	abort();
}

// hang lasts for as long as the file "<library>.hanging" exists.
static void hang(void) {
	char path[1100];
	snprintf(path, sizeof path, "%s.hanging", self);
	fclose(fopen(path, "w"));
	while (!access(path, F_OK)) usleep(2000);
}

static void misbehave(const char *place) {
	if (!strcmp(mock.crash, place)) *(volatile int *)0 = 0;
	if (!strcmp(mock.hang, place)) hang(), mock.hang[0] = 0;
}

// fails counts a call and says whether it is one that must fail.
static int fails(const char *function) {
	misbehave(function + strlen("mock_"));
	long n = ++mock.calls;
	if (n == mock.hang_at) hang();
	return mock.fail && (n == mock.fail || (mock.keep_failing && n > mock.fail));
}

#define ENTER if (fails(__func__)) return CL_OUT_OF_RESOURCES
#define ENTER_CREATE if (fails(__func__)) return *status = CL_OUT_OF_RESOURCES, NULL

static void *counted(void *object) {
	if (object) mock.objects++;
	return object;
}

// A release that is told to fail still frees, so that the count shows only the caller's leaks.
#define RELEASE(f, type) \
	static cl_int mock_##f(type object) { \
		cl_int status = real.f(object); \
		if (!status) mock.objects--; \
		return fails(__func__) ? CL_OUT_OF_RESOURCES : status; \
	}
RELEASE(clReleaseContext, cl_context)
RELEASE(clReleaseCommandQueue, cl_command_queue)
RELEASE(clReleaseProgram, cl_program)
RELEASE(clReleaseKernel, cl_kernel)
RELEASE(clReleaseEvent, cl_event)

static cl_int answer(const void *data, size_t length, size_t size, void *value, size_t *size_ret) {
	if (value && size < length) return CL_INVALID_VALUE;
	if (value) memcpy(value, data, length);
	if (size_ret) *size_ret = length;
	return CL_SUCCESS;
}
#define ANSWER(type, v) answer(&(type){v}, sizeof(type), size, value, size_ret)
#define ANSWER_TEXT(s) answer(s, strlen(s) + 1, size, value, size_ret)

static cl_int find_real_platform(void) {
	void *library = dlopen(mock.target, RTLD_NOW | RTLD_LOCAL);
	if (!library) return CL_PLATFORM_NOT_FOUND_KHR;
#define BIND(f) real.f = dlsym(library, #f);
	FUNCTIONS(BIND) BIND(clGetMemObjectInfo) BIND(clEnqueueMarkerWithWaitList)
	cl_platform_id all[16];
	cl_uint count = 0;
	cl_int status = real.clGetPlatformIDs(16, all, &count);
	for (cl_uint i = 0; !status && i < count && i < 16; i++) {
		char name[256] = "";
		real.clGetPlatformInfo(all[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
		if (i == 0 || !strcmp(name, "Portable Computing Language")) real_platform = all[i];
	}
	return status;
}

static cl_int mock_clGetPlatformIDs(cl_uint n, cl_platform_id *platforms, cl_uint *count) {
	ENTER;
	if (mock.no_platform || (!real_platform && find_real_platform())) return CL_PLATFORM_NOT_FOUND_KHR;
	if (n && platforms) platforms[0] = (cl_platform_id)&platform;
	if (count) *count = 1;
	return CL_SUCCESS;
}

static cl_int mock_clGetPlatformInfo(cl_platform_id p, cl_platform_info param, size_t size, void *value, size_t *size_ret) {
	ENTER;
	return real.clGetPlatformInfo(real_platform, param, size, value, size_ret);
}

static cl_int mock_clGetDeviceIDs(cl_platform_id p, cl_device_type type, cl_uint n, cl_device_id *devices, cl_uint *count) {
	ENTER;
	return mock.no_device ? CL_DEVICE_NOT_FOUND : real.clGetDeviceIDs(real_platform, type, n, devices, count);
}

static cl_int mock_clGetDeviceInfo(cl_device_id device, cl_device_info param, size_t size, void *value, size_t *size_ret) {
	ENTER;
	if (param == CL_DEVICE_NAME && *mock.name) return ANSWER_TEXT(mock.name);
	if (param == CL_DRIVER_VERSION && *mock.version) return ANSWER_TEXT(mock.version);
	if (param == CL_DEVICE_VERSION && mock.opencl_1_1) return ANSWER_TEXT("OpenCL 1.1 Mesa 22.3.6");
	if (param == CL_DEVICE_TYPE && mock.gpu) return ANSWER(cl_device_type, CL_DEVICE_TYPE_GPU);
	if (param == CL_DEVICE_MAX_MEM_ALLOC_SIZE && mock.max_allocation) return ANSWER(cl_ulong, mock.max_allocation);
	if (param == CL_DEVICE_GLOBAL_MEM_SIZE && mock.memory) return ANSWER(cl_ulong, mock.memory);
	if (param == CL_DEVICE_LOCAL_MEM_SIZE && mock.no_local_memory) return ANSWER(cl_ulong, 0);
	if (param == CL_DEVICE_LOCAL_MEM_SIZE && mock.local_memory) return ANSWER(cl_ulong, mock.local_memory);
	if (param == CL_DEVICE_HOST_UNIFIED_MEMORY) return ANSWER(cl_bool, !mock.own_memory);
	if (param == CL_DEVICE_LOCAL_MEM_TYPE) return ANSWER(cl_uint, mock.fast_local_memory ? CL_LOCAL : CL_GLOBAL);
	return real.clGetDeviceInfo(device, param, size, value, size_ret);
}

static cl_context mock_clCreateContext(const cl_context_properties *properties, cl_uint n, const cl_device_id *devices,
		void (*notify)(const char *, const void *, size_t, void *), void *data, cl_int *status) {
	ENTER_CREATE;
	if (properties[0] != CL_CONTEXT_PLATFORM || properties[1] != (cl_context_properties)&platform)
		return *status = CL_INVALID_PLATFORM, NULL;
	cl_context_properties forwarded[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)real_platform, 0};
	return counted(real.clCreateContext(forwarded, n, devices, notify, data, status));
}

static cl_command_queue mock_clCreateCommandQueue(cl_context context, cl_device_id device, cl_command_queue_properties flags, cl_int *status) {
	ENTER_CREATE;
	return counted(real.clCreateCommandQueue(context, device, flags, status));
}

static cl_command_queue mock_clCreateCommandQueueWithProperties(cl_context context, cl_device_id device, const cl_queue_properties *list, cl_int *status) {
	ENTER_CREATE;
	return counted(real.clCreateCommandQueue(context, device, list && list[0] == CL_QUEUE_PROPERTIES ? list[1] : 0, status));
}

// A card's pinned buffers are in the host's memory, not in its own.
static size_t device_bytes(cl_mem_flags flags, size_t size) { return mock.own_memory && (flags & CL_MEM_ALLOC_HOST_PTR) ? 0 : size; }

static cl_mem mock_clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status) {
	ENTER_CREATE;
	if (mock.fail_allocations && !host) return mock.fail_allocations--, *status = CL_MEM_OBJECT_ALLOCATION_FAILURE, NULL;
	if (mock.max_allocation && size > (size_t)mock.max_allocation) return *status = CL_INVALID_BUFFER_SIZE, NULL;
	if (mock.memory && mock.bytes + device_bytes(flags, size) > (size_t)mock.memory) return *status = CL_MEM_OBJECT_ALLOCATION_FAILURE, NULL;
	if (host && mock.copies_wrapped) flags ^= CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;
	cl_mem buffer = counted(real.clCreateBuffer(context, flags, size, host, status));
	if (buffer) mock.bytes += device_bytes(flags, size), mock.pinned += size - device_bytes(flags, size);
	if (buffer && host) mock.wrapped += size;
	return buffer;
}

static cl_int mock_clReleaseMemObject(cl_mem buffer) {
	size_t size = 0;
	cl_mem_flags flags = 0;
	real.clGetMemObjectInfo(buffer, CL_MEM_FLAGS, sizeof flags, &flags, NULL);
	real.clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
	cl_int status = real.clReleaseMemObject(buffer);
	if (!status) mock.objects--, mock.bytes -= device_bytes(flags, size), mock.pinned -= size - device_bytes(flags, size);
	return fails(__func__) ? CL_OUT_OF_RESOURCES : status;
}

static cl_program mock_clCreateProgramWithSource(cl_context context, cl_uint n, const char **texts, const size_t *lengths, cl_int *status) {
	ENTER_CREATE;
	mock.compiled++;
	cl_program program = counted(real.clCreateProgramWithSource(context, n, texts, lengths, status));
	if (*mock.refuse_source && strstr(texts[0], mock.refuse_source)) refused = program;
	if (*mock.hang_on_source && strstr(texts[0], mock.hang_on_source)) hung_on = program;
	return program;
}

static cl_program mock_clCreateProgramWithBinary(cl_context context, cl_uint n, const cl_device_id *devices, const size_t *lengths,
		const unsigned char **binaries, cl_int *each, cl_int *status) {
	ENTER_CREATE;
	mock.binaries++;
	if (mock.invalid_binary) return *status = CL_INVALID_BINARY, NULL;
	return counted(real.clCreateProgramWithBinary(context, n, devices, lengths, binaries, each, status));
}

static cl_int mock_clBuildProgram(cl_program program, cl_uint n, const cl_device_id *devices, const char *options,
		void (*notify)(cl_program, void *), void *data) {
	ENTER;
	if (mock.opencl_1_1 && strstr(options, "CL1.2")) return CL_INVALID_BUILD_OPTIONS;
	if (program == refused) return refused = NULL, CL_BUILD_PROGRAM_FAILURE;
	if (program == hung_on) hung_on = NULL, hang();
	return real.clBuildProgram(program, n, devices, options, notify, data);
}

static cl_int mock_clGetProgramInfo(cl_program program, cl_program_info param, size_t size, void *value, size_t *size_ret) {
	ENTER;
	return real.clGetProgramInfo(program, param, size, value, size_ret);
}

static cl_int mock_clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info param, size_t size, void *value, size_t *size_ret) {
	ENTER;
	return real.clGetProgramBuildInfo(program, device, param, size, value, size_ret);
}

static cl_kernel mock_clCreateKernel(cl_program program, const char *name, cl_int *status) {
	ENTER_CREATE;
	return counted(real.clCreateKernel(program, name, status));
}

static cl_int mock_clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
	ENTER;
	return real.clSetKernelArg(kernel, index, size, value);
}

// The limit is the kernel's alone. The device goes on claiming more, as real ones do.
static cl_int mock_clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info param, size_t size, void *value, size_t *size_ret) {
	ENTER;
	if (param == CL_KERNEL_WORK_GROUP_SIZE && mock.work_group) return ANSWER(size_t, mock.work_group);
	return real.clGetKernelWorkGroupInfo(kernel, device, param, size, value, size_ret);
}

static cl_int mock_clWaitForEvents(cl_uint n, const cl_event *events) {
	ENTER;
	cl_int status = real.clWaitForEvents(n, events);
	return events[0] == poisoned ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : status;
}

static cl_int mock_clGetEventInfo(cl_event event, cl_event_info param, size_t size, void *value, size_t *size_ret) {
	ENTER;
	if (event == poisoned && param == CL_EVENT_COMMAND_EXECUTION_STATUS) return ANSWER(cl_int, CL_OUT_OF_RESOURCES);
	return real.clGetEventInfo(event, param, size, value, size_ret);
}

static cl_int mock_clRetainEvent(cl_event event) {
	ENTER;
	return real.clRetainEvent(counted(event));
}

static cl_int mock_clGetEventProfilingInfo(cl_event event, cl_profiling_info param, size_t size, void *value, size_t *size_ret) {
	ENTER;
	if (mock.no_clock) return ANSWER(cl_ulong, 0);
	return real.clGetEventProfilingInfo(event, param, size, value, size_ret);
}

static cl_int mock_clFlush(cl_command_queue queue) {
	ENTER;
	return real.clFlush(queue);
}

// A failing clFinish still waits: with every call failing, the caller has no way
// to wait, and a dead device writes nothing more.
static cl_int mock_clFinish(cl_command_queue queue) {
	cl_int status = real.clFinish(queue);
	return fails(__func__) ? CL_OUT_OF_RESOURCES : status;
}

// A command that fails late is accepted and never runs. Only its event tells.
static int fails_late(void) { return ++mock.commands == mock.fail_late; }

static cl_int accepted(cl_int status, cl_event *event, int poison) {
	if (status || !event) return status;
	counted(*event);
	if (poison) {
		real.clRetainEvent(*event); // so that no later event gets its address
		cl_event old = atomic_exchange(&poisoned, *event);
		if (old) real.clReleaseEvent(old);
	}
	return CL_SUCCESS;
}

#define WAITS cl_uint n, const cl_event *waits, cl_event *event
#define ENTER_COMMAND \
	ENTER; \
	if (fails_late()) return accepted(real.clEnqueueMarkerWithWaitList(queue, n, waits, event), event, 1)

static void spoil(unsigned char *bytes, size_t size) {
	for (size_t i = 0; i < size; i += 61) bytes[i] ^= 1;
}

static cl_int mock_clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size, void *host, WAITS) {
	ENTER_COMMAND;
	mock.transfers++;
	int wrong = mock.wrong_pixels;
	cl_int status = real.clEnqueueReadBuffer(queue, buffer, blocking || wrong, offset, size, host, n, waits, event);
	if (wrong) spoil(host, size);
	return accepted(status, event, 0);
}

static cl_int mock_clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size, const void *host, WAITS) {
	ENTER_COMMAND;
	mock.transfers++, mock.written += size;
	return accepted(real.clEnqueueWriteBuffer(queue, buffer, blocking, offset, size, host, n, waits, event), event, 0);
}

static cl_int mock_clEnqueueCopyBuffer(cl_command_queue queue, cl_mem src, cl_mem dst, size_t from, size_t to, size_t size, WAITS) {
	ENTER_COMMAND;
	return accepted(real.clEnqueueCopyBuffer(queue, src, dst, from, to, size, n, waits, event), event, 0);
}

static void *mock_clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset, size_t size,
		WAITS, cl_int *status) {
	ENTER_CREATE;
	mock.maps++;
	if (flags == CL_MAP_WRITE_INVALIDATE_REGION) mock.written += size;
	int late = fails_late();
	void *mapped = real.clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size, n, waits, event, status);
	if (mapped && (late || mock.wrong_pixels) && (flags & CL_MAP_READ)) spoil(mapped, size);
	accepted(*status, event, late);
	return mapped;
}

static cl_int mock_clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void *mapped, WAITS) {
	ENTER;
	return accepted(real.clEnqueueUnmapMemObject(queue, buffer, mapped, n, waits, event), event, fails_late());
}

static cl_int mock_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
		const size_t *global, const size_t *local, WAITS) {
	ENTER_COMMAND;
	mock.launches++;
	if (local && (global[0] % local[0] || global[1] % local[1])) return CL_INVALID_WORK_GROUP_SIZE;
	if (local && mock.work_group && local[0] * local[1] > (size_t)mock.work_group) return CL_INVALID_WORK_GROUP_SIZE;
	if (mock.no_local_memory || mock.local_memory) {
		cl_ulong used = 0;
		real.clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_LOCAL_MEM_SIZE, sizeof used, &used, NULL);
		if (used + mock.drivers_local_memory > (cl_ulong)mock.local_memory) return CL_OUT_OF_RESOURCES;
	}
	return accepted(real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, n, waits, event), event, 0);
}

// hidden says whether a function is among the comma-ended names in "hide".
static int hidden(const char *function) {
	const char *at = mock.hide;
	while ((at = strstr(at, function)))
		if (*(at += strlen(function)) == ',') return 1;
	return 0;
}

__attribute__((constructor)) static void start(void) {
	Dl_info info;
	dladdr(&platform, &info);
	snprintf(self, sizeof self, "%s", info.dli_fname);
	char path[1100], key[64], value[1024];
	snprintf(path, sizeof path, "%s.conf", self);
	FILE *settings = fopen(path, "r");
	while (fscanf(settings, "%63s %1023[^\n]", key, value) == 2)
		if (!mock_set(key, value)) abort();
	fclose(settings);
#define FILL(f) table.f = hidden(#f) ? NULL : mock_##f;
	FUNCTIONS(FILL)
	misbehave("dlopen");
}

#if defined STYLE_EXPORTS
#define EXPORT(f) PUBLIC __typeof__(f) f __attribute__((alias("mock_" #f)));
FUNCTIONS(EXPORT)

#elif defined STYLE_PIXEL
PUBLIC void enableOpenCL(void) { mock.enabled = 1; }

PUBLIC void *loadOpenCLPointer(const char *name) {
#define LOOK_UP(f) if (mock.enabled && !strcmp(name, #f)) return table.f;
	FUNCTIONS(LOOK_UP)
	return NULL;
}

#elif defined STYLE_DISPATCH
PUBLIC void *clGetExtensionFunctionAddress(const char *name) {
	table.clGetPlatformIDs = NULL;
	return strcmp(name, "clIcdGetPlatformIDsKHR") ? NULL : mock_clGetPlatformIDs;
}
#endif
