// The C++ contenders. peers.rs compiles this with one of LOOP, NANOFLANN and COLUMN_SCAN, and:
//   AXES       the length of a point
//   POSITIONS  how many pairs of axes at its start are Euclidean
//   MASKS      whether a query allows only some tags

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

struct Input {
    const float* points;
    const uint8_t* tags;
    size_t rows;
    const float* queries;
    const uint64_t* masks;
    size_t count;

    bool allows(size_t query, size_t row) const { return !MASKS || (masks[query] >> tags[row] & 1); }
};

// Padded with zeros to whole vectors, so that loops over a point have no remainder.
constexpr int PADDED = (AXES + 7) / 8 * 8;
struct alignas(32) Point {
    float at[PADDED];
};

static std::vector<Point> pad(const float* values, size_t count) {
    std::vector<Point> points(count);
    for (size_t i = 0; i < count; i++) std::copy_n(values + i * AXES, AXES, points[i].at);
    return points;
}

static inline float distance(const float* a, const float* b) {
    float sum = 0;
    for (int i = 0; i < 2 * POSITIONS; i += 2) {
        float x = a[i] - b[i], y = a[i + 1] - b[i + 1];
        sum += std::sqrt(x * x + y * y);
    }
    for (int i = 2 * POSITIONS; i < PADDED; i++) sum += std::abs(a[i] - b[i]);
    return sum;
}

struct Peer {
    Input input;
    std::vector<Point> points, queries;
    std::string name;

    Peer(const Input& input, std::string name)
        : input(input), points(pad(input.points, input.rows)), queries(pad(input.queries, input.count)), name(name) {}
    virtual ~Peer() = default;
    virtual void run(size_t first, size_t count, uint32_t* rows) = 0;
};

#ifdef LOOP
// One row after another, vectorised along the row.
struct Loop : Peer {
    using Peer::Peer;

    void run(size_t first, size_t count, uint32_t* rows) override {
        for (size_t q = first; q < first + count; q++) {
            const Point query = queries[q];
            float least = FLT_MAX;
            uint32_t best = 0;
            for (uint32_t row = 0; row < input.rows; row++) {
                if (!input.allows(q, row)) continue;
                float d = distance(query.at, points[row].at);
                if (d < least) least = d, best = row;
            }
            *rows++ = best;
        }
    }
};

// All distances first, so that the search for the least is vectorised too.
struct TwoPasses : Peer {
    using Peer::Peer;
    std::vector<float> distances = std::vector<float>(input.rows);

    void run(size_t first, size_t count, uint32_t* rows) override {
        float* __restrict all = distances.data();
        for (size_t q = first; q < first + count; q++) {
            const Point query = queries[q];
            for (size_t row = 0; row < input.rows; row++)
                all[row] = input.allows(q, row) ? distance(query.at, points[row].at) : FLT_MAX;
            float least = FLT_MAX;
            for (size_t row = 0; row < input.rows; row++) least = std::min(least, all[row]);
            *rows++ = std::find(all, all + input.rows, least) - all;
        }
    }
};

static Peer* make(size_t setting, const Input& input) {
    if (setting == 0) return new Loop(input, "one pass");
    return setting == 1 ? new TwoPasses(input, "two passes") : nullptr;
}
#endif

#ifdef COLUMN_SCAN
// Blocks of rows, transposed: one row a SIMD lane.
template <int LANES>
struct ColumnScan : Peer {
    struct alignas(64) Block {
        float at[AXES][LANES];
    };
    std::vector<Block> blocks;
    std::vector<uint32_t> tag_bits;

    ColumnScan(const Input& input)
        : Peer(input, std::to_string(LANES) + " lanes"), blocks((input.rows + LANES - 1) / LANES) {
        for (size_t i = 0; i < blocks.size() * LANES; i++) {
            size_t row = std::min(i, input.rows - 1);
            for (int a = 0; a < AXES; a++) blocks[i / LANES].at[a][i % LANES] = points[row].at[a];
            tag_bits.push_back(1u << input.tags[row]);
        }
    }

    void run(size_t first, size_t count, uint32_t* rows) override {
        for (size_t q = first; q < first + count; q++) {
            const float* query = queries[q].at;
            const uint32_t mask = input.masks[q];
            float least = FLT_MAX;
            uint32_t best = 0;
            for (uint32_t b = 0; b < blocks.size(); b++) {
                const auto& at = blocks[b].at;
                float sums[LANES], low = FLT_MAX;
#pragma GCC unroll 1
                for (int l = 0; l < LANES; l++) {
                    float sum = MASKS && !(tag_bits[b * LANES + l] & mask) ? 1e30f : 0;
#pragma GCC unroll 64
                    for (int a = 0; a < 2 * POSITIONS; a += 2) {
                        float x = query[a] - at[a][l], y = query[a + 1] - at[a + 1][l];
                        sum += std::sqrt(x * x + y * y);
                    }
#pragma GCC unroll 64
                    for (int a = 2 * POSITIONS; a < AXES; a++) sum += std::abs(query[a] - at[a][l]);
                    sums[l] = sum;
                    low = std::min(low, sum);
                }
                if (low >= least) continue;
                int lane = LANES;
#pragma GCC unroll 1
                for (int l = 0; l < LANES; l++) lane = std::min(lane, sums[l] == low ? l : LANES);
                least = low, best = b * LANES + lane;
            }
            *rows++ = best;
        }
    }
};

static Peer* make(size_t setting, const Input& input) {
    if (setting == 0) return new ColumnScan<16>(input);
    return setting == 1 ? new ColumnScan<64>(input) : nullptr;
}
#endif

#ifdef NANOFLANN
#include <nanoflann.hpp>

struct Cloud {
    const std::vector<Point>& points;

    size_t kdtree_get_point_count() const { return points.size(); }
    float kdtree_get_pt(uint32_t row, size_t axis) const { return points[row].at[axis]; }
    template <class Box>
    bool kdtree_get_bbox(Box&) const {
        return false;
    }
};

// In place of nanoflann's own L1 metric, which is scalar and knows no Euclidean part.
struct Vectorised {
    using ElementType = float;
    using DistanceType = float;
    const Cloud& cloud;

    Vectorised(const Cloud& cloud) : cloud(cloud) {}
    float evalMetric(const float* query, uint32_t row, size_t) const { return distance(query, cloud.points[row].at); }
    // A Euclidean length is at least the sum of its two sides over the root of 2.
    float accum_dist(float a, float b, size_t axis) const {
        return std::abs(a - b) * (int(axis) < 2 * POSITIONS ? 0.7071f : 1.0f);
    }
};

struct NearestAllowed {
    const Input& input;
    size_t query;
    float least = FLT_MAX;
    uint32_t best = 0;

    bool addPoint(float d, uint32_t row) {
        if (d < least && input.allows(query, row)) least = d, best = row;
        return true;
    }
    float worstDist() const { return least; }
    bool full() const { return true; }
};

template <class Metric>
struct Nanoflann : Peer {
    Cloud cloud{points};
    nanoflann::KDTreeSingleIndexAdaptor<Metric, Cloud, AXES, uint32_t> tree;

    Nanoflann(const Input& input, size_t leaf, const char* metric)
        : Peer(input, "leaf " + std::to_string(leaf) + metric), tree(AXES, cloud, {leaf}) {}

    void run(size_t first, size_t count, uint32_t* rows) override {
        for (size_t q = first; q < first + count; q++) {
            NearestAllowed result{input, q};
            tree.findNeighbors(result, queries[q].at, {});
            *rows++ = result.best;
        }
    }
};

static Peer* make(size_t setting, const Input& input) {
    constexpr size_t LEAVES[] = {4, 8, 16, 32, 64, 128, 256, 1024};
    constexpr size_t SIZES = std::size(LEAVES);
    size_t leaf = LEAVES[setting % SIZES];
    if (setting < SIZES) return new Nanoflann<Vectorised>(input, leaf, ", vectorised metric");
    if (setting >= 2 * SIZES || POSITIONS > 0) return nullptr;
    return new Nanoflann<nanoflann::L1_Adaptor<float, Cloud, float>>(input, leaf, "");
}
#endif

#define EXPORT extern "C" __attribute__((visibility("default")))

EXPORT Peer* peer_new(size_t setting, const Input* input, const char** name) {
    Peer* peer = make(setting, *input);
    if (peer) *name = peer->name.c_str();
    return peer;
}

EXPORT void peer_run(Peer* peer, size_t first, size_t count, uint32_t* rows) { peer->run(first, count, rows); }

EXPORT void peer_free(Peer* peer) { delete peer; }
