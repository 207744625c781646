// The comparison's cases in NVIDIA's NPP, as a driver for ../driver.go.
// Usage: npp FILE WIDTH HEIGHT

#include <cuda_runtime.h>
#include <npp.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <functional>
#include <iostream>
#include <numeric>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using Bytes = std::vector<Npp8u>;
using Work = std::function<void()>;

void check(cudaError_t error) {
    if (error != cudaSuccess) throw std::runtime_error(cudaGetErrorString(error));
}

void check(NppStatus status) {
    if (status < NPP_SUCCESS) throw std::runtime_error("NPP status " + std::to_string(status));
}

// Device memory lasts as long as the process.
template <typename T>
T* allocate(size_t count) {
    void* memory;
    check(cudaMalloc(&memory, count * sizeof(T)));
    check(cudaMemset(memory, 0, count * sizeof(T)));
    return static_cast<T*>(memory);
}

template <typename T>
T* upload(const std::vector<T>& values) {
    T* memory = allocate<T>(values.size());
    check(cudaMemcpy(memory, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
    return memory;
}

NppStreamContext defaultStream(const cudaDeviceProp& device) {
    NppStreamContext context{};
    context.nMultiProcessorCount = device.multiProcessorCount;
    context.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
    context.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
    context.nSharedMemPerBlock = device.sharedMemPerBlock;
    context.nCudaDevAttrComputeCapabilityMajor = device.major;
    context.nCudaDevAttrComputeCapabilityMinor = device.minor;
    return context;
}

// A Gaussian cut at 3 sigma, in device memory.
struct Gaussian {
    int taps, anchor, divisor = 0;
    Npp32f* real;
    Npp32s* whole;

    explicit Gaussian(int sigma) : taps(6 * sigma + 1), anchor(3 * sigma) {
        std::vector<Npp32f> weights;
        std::vector<Npp32s> rounded;
        for (int i = -anchor; i <= anchor; i++) weights.push_back(std::exp(-0.5 * i * i / (sigma * sigma)));
        const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
        for (auto& weight : weights) {
            weight /= sum;
            rounded.push_back(std::lround(weight * 16384));
            divisor += rounded.back();
        }
        real = upload(weights);
        whole = upload(rounded);
    }
};

struct Offer {
    std::string name, who, form;
    std::function<double()> milliseconds;
    std::function<Bytes()> result;
};

class Bench {
public:
    Bench(Bytes pixels, NppiSize size, const cudaDeviceProp& device)
        : host(std::move(pixels)), back(host.size()), size(size), step(4 * size.width), stream(defaultStream(device)) {
        check(cudaMemcpy(src, host.data(), host.size(), cudaMemcpyHostToDevice));
        check(cudaEventCreate(&started));
        check(cudaEventCreate(&ended));
    }

    std::vector<Offer> offers() {
        std::vector<Offer> list;
        const std::function<Bytes()> colours = [this] { return take(dst, host.size()); };
        const std::function<Bytes()> edges = [this] { return magnitude(); };
        auto add = [&](std::string name, std::string who, std::string form, Work work, std::function<Bytes()> result) {
            list.push_back({name, who, form, [this, work] { return timeOnDevice(work); }, result});
        };
        const Work copy = [this] { check(cudaMemcpyAsync(dst, src, host.size(), cudaMemcpyDeviceToDevice)); };
        for (const std::string name : {"invert", "colours", "box6", "box7"}) add(name, "copy", "on the device", copy, colours);
        add("invert", "NPP", "Not", [this] { invert(dst); }, colours);
        add("sobel", "NPP", "grey and two gradients, with no magnitude", [this] { gradients(src); }, edges);
        add("median", "NPP", "FilterMedian", median(1), colours);
        for (const int radius : {2, 3, 4, 7}) add("median" + std::to_string(radius), "NPP", "FilterMedian", median(radius), colours);
        const Gaussian narrow(2), wide(20);
        for (const std::string form : {"Row32f + Column32f", "RowBorder32f + ColumnBorder32f", "Row + Column", "GaussAdvanced"}) {
            add("blur2", "NPP", form, [=] { blur(form, narrow, src); }, colours);
            add("blur20", "NPP", form, [=] { blur(form, wide, src); }, colours);
            add("chain", "NPP", "Not, " + form + ", grey and two gradients", [=] {
                invert(inverted);
                blur(form, narrow, inverted);
                gradients(dst);
            }, edges);
        }
        list.push_back({"trip", "write + read", "pageable memory, no filter", [this] { return timeTrip(host, back); }, [this] { return back; }});
        for (Bytes* memory : {&pinnedHost, &pinnedBack}) check(cudaHostRegister(memory->data(), memory->size(), cudaHostRegisterDefault));
        list.push_back({"pinned", "write + read", "pinned memory, no filter", [this] { return timeTrip(pinnedHost, pinnedBack); },
                        [this] { return pinnedBack; }});
        return list;
    }

private:
    // Functions with no border mode read past the picture, so it has rows to spare.
    template <typename T>
    T* plane(int channels) {
        const size_t row = size_t(channels) * size.width, spare = 64 * row;
        return allocate<T>(row * size.height + 2 * spare) + spare;
    }

    // take clears what it downloads, so that no form can pass on another's pixels.
    template <typename T>
    std::vector<T> take(T* memory, size_t count) {
        std::vector<T> values(count);
        check(cudaMemcpy(values.data(), memory, count * sizeof(T), cudaMemcpyDeviceToHost));
        check(cudaMemset(memory, 0, count * sizeof(T)));
        check(cudaDeviceSynchronize());
        return values;
    }

    // The untimed run keeps the device busy while the timed one is queued, which
    // leaves launch latency out.
    double timeOnDevice(const Work& work) {
        work();
        check(cudaEventRecord(started));
        work();
        check(cudaEventRecord(ended));
        check(cudaEventSynchronize(ended));
        float milliseconds;
        check(cudaEventElapsedTime(&milliseconds, started, ended));
        return milliseconds;
    }

    double timeTrip(const Bytes& from, Bytes& to) {
        const auto start = std::chrono::steady_clock::now();
        check(cudaMemcpy(dst, from.data(), from.size(), cudaMemcpyHostToDevice));
        check(cudaMemcpy(to.data(), dst, to.size(), cudaMemcpyDeviceToHost));
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }

    void invert(Npp8u* to) { check(nppiNot_8u_C4R_Ctx(src, step, to, step, size, stream)); }

    void blur(const std::string& form, const Gaussian& g, const Npp8u* from) {
        if (form == "Row32f + Column32f") {
            check(nppiFilterRow32f_8u_C4R_Ctx(from, step, between, step, size, g.real, g.taps, g.anchor, stream));
            check(nppiFilterColumn32f_8u_C4R_Ctx(between, step, dst, step, size, g.real, g.taps, g.anchor, stream));
        } else if (form == "Row + Column") {
            check(nppiFilterRow_8u_C4R_Ctx(from, step, between, step, size, g.whole, g.taps, g.anchor, g.divisor, stream));
            check(nppiFilterColumn_8u_C4R_Ctx(between, step, dst, step, size, g.whole, g.taps, g.anchor, g.divisor, stream));
        } else if (form == "GaussAdvanced") {
            check(nppiFilterGaussAdvancedBorder_8u_C4R_Ctx(from, step, size, {0, 0}, dst, step, size, g.taps, g.real,
                                                           NPP_BORDER_REPLICATE, stream));
        } else {
            check(nppiFilterRowBorder32f_8u_C4R_Ctx(from, step, size, {0, 0}, between, step, size, g.real, g.taps, g.anchor,
                                                    NPP_BORDER_REPLICATE, stream));
            check(nppiFilterColumnBorder32f_8u_C4R_Ctx(between, step, size, {0, 0}, dst, step, size, g.real, g.taps, g.anchor,
                                                       NPP_BORDER_REPLICATE, stream));
        }
    }

    void gradients(const Npp8u* from) {
        const int width = size.width;
        check(nppiRGBToGray_8u_AC4C1R_Ctx(from, step, grey, width, size, stream));
        check(nppiFilterSobelVert_8u16s_C1R_Ctx(grey, width, gx, 2 * width, size, NPP_MASK_SIZE_3_X_3, stream));
        check(nppiFilterSobelHoriz_8u16s_C1R_Ctx(grey, width, gy, 2 * width, size, NPP_MASK_SIZE_3_X_3, stream));
    }

    // magnitude finishes Sobel on the host, untimed, so that the result can be checked.
    Bytes magnitude() {
        const auto across = take(gx, host.size() / 4), down = take(gy, host.size() / 4);
        Bytes pixels(host.size(), 255);
        for (size_t i = 0; i < across.size(); i++) {
            std::fill_n(&pixels[4 * i], 3, std::min(255L, std::lround(std::hypot(across[i], down[i]))));
        }
        return pixels;
    }

    Work median(int radius) {
        const NppiSize window{2 * radius + 1, 2 * radius + 1};
        Npp32u bytes;
        check(nppiFilterMedianGetBufferSize_8u_C4R_Ctx(size, window, &bytes, stream));
        Npp8u* scratch = allocate<Npp8u>(size_t(bytes) + 1);
        return [=] { check(nppiFilterMedian_8u_C4R_Ctx(src, step, dst, step, size, window, {radius, radius}, scratch, stream)); };
    }

    Bytes host, back, pinnedHost = host, pinnedBack = back;
    NppiSize size;
    int step;
    NppStreamContext stream;
    cudaEvent_t started, ended;
    Npp8u *src = plane<Npp8u>(4), *inverted = plane<Npp8u>(4), *between = plane<Npp8u>(4), *dst = plane<Npp8u>(4);
    Npp8u* grey = plane<Npp8u>(1);
    Npp16s *gx = plane<Npp16s>(1), *gy = plane<Npp16s>(1);
};

std::string answer(const std::vector<Offer>& offers, const std::string& request) {
    std::istringstream fields(request);
    std::string verb, path;
    size_t number = 0;
    fields >> verb >> number >> std::ws;
    if (verb == "run") return std::to_string(offers.at(number).milliseconds());
    std::getline(fields, path);
    const Bytes pixels = offers.at(number).result();
    std::ofstream file(path, std::ios::binary);
    return file.write(reinterpret_cast<const char*>(pixels.data()), pixels.size()).flush() ? "ok" : "cannot write " + path;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 4) throw std::runtime_error("usage: npp FILE WIDTH HEIGHT");
    const NppiSize size{std::stoi(argv[2]), std::stoi(argv[3])};
    Bytes pixels(size_t(4) * size.width * size.height);
    if (!std::ifstream(argv[1], std::ios::binary).read(reinterpret_cast<char*>(pixels.data()), pixels.size())) {
        throw std::runtime_error(std::string("cannot read ") + argv[1]);
    }
    cudaDeviceProp device;
    check(cudaGetDeviceProperties(&device, 0));
    Bench bench(std::move(pixels), size, device);
    const auto offers = bench.offers();

    const NppLibraryVersion* version = nppGetLibVersion();
    std::cout << "NPP " << version->major << '.' << version->minor << '.' << version->build << " on " << device.name << '\n';
    for (const auto& offer : offers) std::cout << offer.name << '\t' << offer.who << '\t' << offer.form << '\n';
    std::cout << std::endl;
    for (std::string request; std::getline(std::cin, request);) {
        try {
            std::cout << answer(offers, request) << std::endl;
        } catch (const std::exception& error) {
            std::cout << error.what() << std::endl;
        }
    }
} catch (const std::exception& error) {
    std::cerr << "npp: " << error.what() << '\n';
    return 1;
}
