// The C++ contenders. peers.rs compiles this with one of LOOP, NANOFLANN and COLUMN_SCAN, and:
//   AXES       the length of a point
//   POSITIONS  how many pairs of axes at its start are Euclidean
//   MASKS      whether a query allows only some tags
//   CAPS       whether a difference can exceed its axis's cap

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

struct Input {
    const float* points;
    const uint8_t* tags;
    size_t rows;
    const float* queries;
    const uint64_t* masks;
    size_t count;
    const float* caps;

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

static_assert(!(CAPS && POSITIONS), "no case caps a Euclidean part");

static inline float capped(float difference, float cap) {
    return CAPS ? std::min(std::abs(difference), cap) : std::abs(difference);
}

static inline float distance(const float* a, const float* b, const Point& caps) {
    float sum = 0;
    for (int i = 0; i < 2 * POSITIONS; i += 2) {
        float x = a[i] - b[i], y = a[i + 1] - b[i + 1];
        sum += std::sqrt(x * x + y * y);
    }
    for (int i = 2 * POSITIONS; i < PADDED; i++) sum += capped(a[i] - b[i], caps.at[i]);
    return sum;
}

static inline uint32_t bits(float value) {
    uint32_t bits;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}

struct Best {
    float distance = FLT_MAX;
    uint32_t row = 0;
};

struct Peer {
    Input input;
    std::vector<Point> points, queries;
    Point caps;
    std::string name;

    Peer(const Input& input, std::string name)
        : input(input),
          points(pad(input.points, input.rows)),
          queries(pad(input.queries, input.count)),
          caps(pad(input.caps, 1)[0]),
          name(name) {}
    virtual ~Peer() = default;
    virtual void run(size_t first, size_t count, uint32_t* rows) = 0;
};

// What a search keeps of the last query. Each includes the one before.
enum Memory {
    NOTHING,
    // A repeated query gets the last answer.
    REPEATS,
    // Any other starts from the last answer's distance.
    BOUND,
};

// A peer that answers with `Search::find(query, best so far)`.
template <class Search, Memory MEMORY>
struct Remembering final : Search {
    size_t last_query = SIZE_MAX;
    uint32_t last_answer = 0;

    template <class... Arguments>
    Remembering(const Input& input, Arguments... arguments) : Search(input, arguments...) {
        this->name += MEMORY == BOUND ? ", warm" : MEMORY == REPEATS ? ", skipping repeats" : "";
    }

    bool is_same(size_t one, size_t other) const {
        uint32_t differs = MASKS && this->input.masks[one] != this->input.masks[other];
        const Point &a = this->queries[one], &b = this->queries[other];
#pragma GCC unroll 1
        for (int i = 0; i < PADDED; i++) differs |= bits(a.at[i]) ^ bits(b.at[i]);
        return !differs;
    }

    void run(size_t first, size_t count, uint32_t* rows) override {
        size_t last = last_query;
        uint32_t answer = last_answer;
        for (size_t q = first; q < first + count; last = q++) {
            if (MEMORY == NOTHING || last == SIZE_MAX || !is_same(q, last)) {
                Best start;
                if (MEMORY == BOUND && this->input.allows(q, answer))
                    start = {distance(this->queries[q].at, this->points[answer].at, this->caps), answer};
                answer = this->find(q, start);
            }
            *rows++ = answer;
        }
        last_query = last, last_answer = answer;
    }
};

// Remembering can cost a short scan more than it saves, so a scan has a setting for each kind.
template <class Search>
static Peer* make_scan(size_t memory, const Input& input) {
    if (memory == NOTHING) return new Remembering<Search, NOTHING>(input);
    if (memory == REPEATS) return new Remembering<Search, REPEATS>(input);
    return new Remembering<Search, BOUND>(input);
}

#ifdef LOOP
// One row after another, vectorised along the row.
struct Loop : Peer {
    Loop(const Input& input) : Peer(input, "one pass") {}

    uint32_t find(size_t q, Best best) const {
        const Point query = queries[q];
        for (uint32_t row = 0; row < input.rows; row++) {
            if (!input.allows(q, row)) continue;
            float d = distance(query.at, points[row].at, caps);
            if (d < best.distance) best = {d, row};
        }
        return best.row;
    }
};

// The same with no branch to mispredict. Distances are never negative, so their bits sort as they do.
struct Branchless : Peer {
    Branchless(const Input& input) : Peer(input, "no branches") {}

    uint32_t find(size_t q, Best) const {
        const Point query = queries[q];
        uint64_t least = UINT64_MAX;
        for (uint32_t row = 0; row < input.rows; row++) {
            uint64_t key = uint64_t(bits(distance(query.at, points[row].at, caps))) << 32 | row;
            least = std::min(least, key | (uint64_t(input.allows(q, row)) - 1));
        }
        return uint32_t(least);
    }
};

// All distances first, so that the search for the least is vectorised too.
struct TwoPasses : Peer {
    std::vector<float> distances = std::vector<float>(input.rows);

    TwoPasses(const Input& input) : Peer(input, "two passes") {}

    uint32_t find(size_t q, Best) {
        float* __restrict all = distances.data();
        const Point query = queries[q], caps = this->caps;
        for (size_t row = 0; row < input.rows; row++)
            all[row] = input.allows(q, row) ? distance(query.at, points[row].at, caps) : FLT_MAX;
        float least = FLT_MAX;
        for (size_t row = 0; row < input.rows; row++) least = std::min(least, all[row]);
        return std::find(all, all + input.rows, least) - all;
    }
};

static Peer* make(size_t setting, const Input& input) {
    if (setting < 3) return make_scan<Loop>(setting, input);
    // These two measure every row whatever the bound.
    if (setting < 5) return make_scan<Branchless>(setting - 3, input);
    return setting < 7 ? make_scan<TwoPasses>(setting - 5, input) : nullptr;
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

    uint32_t find(size_t q, Best best) const {
        const float* query = queries[q].at;
        const uint32_t mask = input.masks[q];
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
                for (int a = 2 * POSITIONS; a < AXES; a++) sum += capped(query[a] - at[a][l], caps.at[a]);
                sums[l] = sum;
                low = std::min(low, sum);
            }
            if (low >= best.distance) continue;
            int lane = LANES;
#pragma GCC unroll 1
            for (int l = 0; l < LANES; l++) lane = std::min(lane, sums[l] == low ? l : LANES);
            best = {low, b * LANES + lane};
        }
        return best.row;
    }
};

static Peer* make(size_t setting, const Input& input) {
    if (setting < 3) return make_scan<ColumnScan<16>>(setting, input);
    return setting < 6 ? make_scan<ColumnScan<64>>(setting - 3, input) : nullptr;
}
#endif

#ifdef NANOFLANN
#include <nanoflann.hpp>

struct Cloud {
    const std::vector<Point>& points;
    const Point& caps;

    size_t kdtree_get_point_count() const { return points.size(); }
    float kdtree_get_pt(uint32_t row, size_t axis) const { return points[row].at[axis]; }
    template <class Box>
    bool kdtree_get_bbox(Box&) const {
        return false;
    }
};

// In place of nanoflann's own L1 metric, which is scalar and knows no cap and no Euclidean part.
struct Vectorised {
    using ElementType = float;
    using DistanceType = float;
    const Cloud& cloud;

    Vectorised(const Cloud& cloud) : cloud(cloud) {}
    float evalMetric(const float* query, uint32_t row, size_t) const {
        return distance(query, cloud.points[row].at, cloud.caps);
    }
    // A Euclidean length is at least the sum of its two sides over the root of 2.
    float accum_dist(float a, float b, size_t axis) const {
        return capped(a - b, cloud.caps.at[axis]) * (int(axis) < 2 * POSITIONS ? 0.7071f : 1.0f);
    }
};

struct NearestAllowed {
    const Input& input;
    size_t query;
    Best best;

    bool addPoint(float d, uint32_t row) {
        if (d < best.distance && input.allows(query, row)) best = {d, row};
        return true;
    }
    float worstDist() const { return best.distance; }
    bool full() const { return true; }
};

template <class Metric>
struct Nanoflann : Peer {
    Cloud cloud{points, caps};
    nanoflann::KDTreeSingleIndexAdaptor<Metric, Cloud, AXES, uint32_t> tree;

    Nanoflann(const Input& input, size_t leaf, const char* metric)
        : Peer(input, "leaf " + std::to_string(leaf) + metric), tree(AXES, cloud, {leaf}) {}

    uint32_t find(size_t q, Best best) const {
        NearestAllowed result{input, q, best};
        tree.findNeighbors(result, queries[q].at, {});
        return result.best.row;
    }
};

static Peer* make(size_t setting, const Input& input) {
    constexpr size_t LEAVES[] = {4, 8, 16, 32, 64, 128, 256, 1024};
    constexpr size_t SIZES = std::size(LEAVES);
    size_t leaf = LEAVES[setting % SIZES];
    if (setting < SIZES) return new Remembering<Nanoflann<Vectorised>, BOUND>(input, leaf, ", vectorised metric");
    if (setting >= 2 * SIZES || POSITIONS > 0 || CAPS) return nullptr;
    return new Remembering<Nanoflann<nanoflann::L1_Adaptor<float, Cloud, float>>, BOUND>(input, leaf, "");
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
