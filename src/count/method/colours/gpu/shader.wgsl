// Counts the placements of each colour for the splits of one unit, and multiplies the two colours. `mod.rs` has an
// overview, and `colour.rs` of the folder above defines the words.
//
// A placement is two words here: a bit for each rising diagonal that it takes, and one for each falling diagonal. A
// *node* is a set of rows. It has a list of placements for each set of columns of that size, in colexicographic order.
// A *span* says where a list starts and ends in its heap.
//
// This is a template, which `shader.rs` fills in. `FREE` is the number of odd columns that are left for the last two
// queens, and `WIDTH` the size of the workgroups of `extend`. A line that starts with `@` and a word is repeated:
// four times, for each free column, or for each pair of those.
//
// The speed depends on waiting as little as possible for memory, which a software device cannot show. The comments say
// where. Measure on a real GPU before you change a loop, or add to the workgroup memory.

struct Step {
    nodes: u32,    // where `plan` has the nodes of this dispatch
    subsets: u32,  // where `tables` has the sets of columns of their size
    needed: u32,   // where `plan` has a bit for each set of columns that leads to a wanted one
    counter: u32,  // the counter that hands out the heap to this level
    room: u32,     // the placements that a heap holds
    guess: u32,    // at most so many sixteenths of the parents are expected to take the new queen
}

var<immediate> step: Step;
// The rank of each set among those of its size, then the sets by size and rank, then the ranks of `orbits.rs`.
@group(0) @binding(0) var<storage, read> tables: array<u32>;
@group(0) @binding(1) var<storage, read> plan: array<u32>;
@group(0) @binding(2) var<storage, read_write> counters: array<atomic<u32>>;
@group(0) @binding(3) var<storage, read_write> tallies: array<atomic<u32>>;
// The two heaps take turns as the parents and the children.
@group(1) @binding(0) var<storage, read> parent_spans: array<vec2<u32>>;
@group(1) @binding(1) var<storage, read> parents: array<vec2<u32>>;
@group(1) @binding(2) var<storage, read_write> spans: array<vec2<u32>>;
@group(1) @binding(3) var<storage, read_write> heap: array<vec2<u32>>;

// The first counters. The others belong to one dispatch each.
const TOTAL_LOW = 0u;
const TOTAL_HIGH = 1u;
const HAS_OVERFLOWED = 2u;

// The words of a node.
const PARENT = 0u;   // the first list of its parent
const OWN = 1u;      // its own first list, or its first tally
const SQUARES = 2u;  // where `plan` has the squares of its newest row
const PAIRS = 3u;    // where `plan` has the sixteen pairs of last rows of its group
const NODE = 4u;

// It attacks every square.
const FILLER = vec2(0xffffffffu);

// For each column of the list in hand: the span of the parent list that lacks it, and the new queen's square there.
var<workgroup> sources: array<vec4<u32>, 16>;
// How many placements have taken the new queen so far.
var<workgroup> kept: atomic<u32>;

// Fills `sources`, and returns how many placements they hold together.
fn find_sources(node: u32, columns: u32, lane: u32) -> u32 {
    if lane < 16u && (columns >> lane & 1u) != 0u {
        let square = plan[node + SQUARES] + 2u * lane;
        let span = parent_spans[plan[node + PARENT] + tables[columns ^ (1u << lane)]];
        sources[countOneBits(columns & ((1u << lane) - 1u))] = vec4(span, plan[square], plan[square + 1u]);
    }
    if lane == 0u { atomicStore(&kept, 0u); }
    workgroupBarrier();
    var total = 0u;
    for (var nth = 0u; nth < countOneBits(columns); nth++) { total += sources[nth].y - sources[nth].x; }
    return total;
}

fn is_needed(columns: u32) -> bool {
    return (plan[step.needed + columns / 32u] >> (columns % 32u) & 1u) != 0u;
}

fn fits(placement: vec2<u32>, square: vec2<u32>) -> bool {
    return (placement.x & square.x | placement.y & square.y) == 0u;
}

var<workgroup> start: u32;

// Returns the start of so much room in the heap, or 0 if the heap is full. The counter may wrap after that, but by then
// the overflow is noted, and the host throws the result away.
fn allocate(size: u32, lane: u32) -> u32 {
    if lane == 0u {
        start = 1u + atomicAdd(&counters[step.counter], size);
        if start >= step.room || size >= step.room - start {
            start = 0u;
            atomicStore(&counters[HAS_OVERFLOWED], 1u);
        }
        atomicStore(&kept, 0u);
    }
    return workgroupUniformLoad(&start);
}

// A workgroup makes one list of one node, from the lists of the node's parent.
@compute @workgroup_size(WIDTH)
fn extend(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let columns = tables[step.subsets + id.x];
    if !is_needed(columns) { return; }
    let node = step.nodes + NODE * id.y;
    let total = find_sources(node, columns, lane);
    // A list that outgrows this guess at its length is made a second time, which costs more than a generous guess.
    var room = min(total, total / 16u * step.guess + 32u);
    var span = vec2(0u);
    while room > 0u {
        let first = allocate(room, lane);
        if first == 0u { break; }
        for (var nth = 0u; nth < countOneBits(columns); nth++) {
            let source = sources[nth];
            // No branch stands between the four loads, so a lane waits for them only once.
            for (var at = source.x + lane; at < source.y; at += 4u * WIDTH) {
                @four let parent$i = parents[min(at + WIDTH * $iu, source.y)];
                @four let fits$i = fits(parent$i, source.zw) & (at + WIDTH * $iu < source.y);
                @four if fits$i { let place = atomicAdd(&kept, 1u); if place < room { heap[first + place] = parent$i | source.zw; } }
            }
        }
        workgroupBarrier();
        let made = atomicLoad(&kept);
        workgroupBarrier();
        if made <= room {
            span = vec2(first, first + made);
            break;
        }
        room = made;
    }
    if lane == 0u { spans[plan[node + OWN] + id.x] = span; }
}

const PAIR_COUNT = FREE * (FREE - 1u) / 2u;
const RING = 192u;
// The less workgroup memory `finish` has, the more of its workgroups run at once. Half a kilobyte more costs a tenth.
// The placements that are made and not yet counted: fewer than 64, and up to 128 from one round.
var<workgroup> ring: array<vec2<u32>, RING>;
// For each diagonal, a bit for each placement that takes it.
var<workgroup> slices: array<u32, 160>;
// For each pair of free columns, where it is tallied.
var<workgroup> targets: array<u32, PAIR_COUNT>;

// The slices of the second 32 placements lie 48 after those of the first, and so in other banks of the memory.
fn put_slices(lane: u32, rows: vec4<u32>) {
    workgroupBarrier();
    slices[lane] = rows.x;
    slices[48u + lane] = rows.z;
    slices[80u + lane] = rows.y;
    slices[128u + lane] = rows.w;
    workgroupBarrier();
}

// One of the five stages that transpose four matrices of 32 x 32 bits. Each lane holds one row of each.
fn butterfly(rows: vec4<u32>, lane: u32, apart: u32, low_bits: u32) -> vec4<u32> {
    put_slices(lane, rows);
    let at = lane ^ apart;
    let other = vec4(slices[at], slices[80u + at], slices[48u + at], slices[128u + at]);
    let down = lane & apart;
    let stays = vec4(select(~low_bits, low_bits, down == 0u));
    return rows & stays | (other << vec4(apart - down)) >> vec4(down) & ~stays;
}

// A workgroup makes one list of the shared rows of a group, and counts the ways to add the last two queens. The list is
// never stored: it is transposed 64 placements at a time. A lane has one pair of last rows, and 32 of those placements.
@compute @workgroup_size(32)
fn finish(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let columns = tables[step.subsets + id.x];
    if !is_needed(columns) { return; }
    let node = step.nodes + NODE * id.y;
    let rows = plan[plan[node + PAIRS] + lane % 16u];
    var others = ~columns;
    @each let column$i = firstTrailingBit(others); others &= others - 1u;
    @each if lane == $iu { slices[$iu] = column$i; }
    if find_sources(node, columns, lane) == 0u { return; }
    // All lanes look the targets up now. At the end, each would wait for them one after the other.
    for (var pair = lane; pair < PAIR_COUNT; pair += 32u) {
        let high = u32(0.5 + sqrt(0.5 + 2.0 * f32(pair)));
        targets[pair] = 16u * tables[columns | 1u << slices[high] | 1u << slices[pair - high * (high - 1u) / 2u]];
    }
    let upper = 48u * (lane / 16u) + rows % 16u;
    let lower = 48u * (lane / 16u) + rows / 16u;
    @pairs var count$i_$j = 0u;

    let queens = countOneBits(columns);
    var source = vec4(0u);
    var nth = 0u;
    var used = 0u;
    var made = 0u;
    @four var parent$i = FILLER;
    loop {
        while made - used < 64u && (source.x < source.y || nth < queens) {
            // These parents were loaded a round ago, and the loads for the next round start before they are used.
            @four let fits$i = fits(parent$i, source.zw) & (source.x + lane + 32u * $iu < source.y); let child$i = parent$i | source.zw;
            source.x += 128u;
            while source.x >= source.y && nth < queens { source = sources[nth]; nth++; }
            @four parent$i = parents[min(source.x + lane + 32u * $iu, source.y)];
            // One atomic addition for a lane's four is quicker here, and slower in `extend`.
            var mine = 0u;
            @four mine += u32(fits$i);
            var place = 0u;
            if mine > 0u { place = atomicAdd(&kept, mine); }
            @four if fits$i { ring[place % RING] = child$i; place++; }
            workgroupBarrier();
            made = atomicLoad(&kept);
            workgroupBarrier();
        }
        if made == used { break; }
        let at = used % RING + lane;
        var bits = vec4(select(FILLER, ring[at], lane < made - used), select(FILLER, ring[at + 32u], lane + 32u < made - used));
        used = min(used + 64u, made);
        bits = butterfly(bits, lane, 16u, 0x0000ffffu);
        bits = butterfly(bits, lane, 8u, 0x00ff00ffu);
        bits = butterfly(bits, lane, 4u, 0x0f0f0f0fu);
        bits = butterfly(bits, lane, 2u, 0x33333333u);
        bits = butterfly(bits, lane, 1u, 0x55555555u);
        put_slices(lane, bits);
        // The placements that leave this column's square free, in each of the lane's two rows.
        @each let upper$i = ~(slices[upper + column$i] | slices[95u + upper - column$i]);
        @each let lower$i = ~(slices[lower + column$i] | slices[95u + lower - column$i]);
        @pairs count$i_$j += countOneBits(upper$i & lower$j) + countOneBits(upper$j & lower$i);
    }
    if made == 0u || rows == 0u { return; }
    // Two last queens whose columns are as far apart as their rows attack each other.
    let apart = lower - upper;
    let tally = plan[node + OWN] + lane % 16u;
    @pairs atomicAdd(&tallies[tally + targets[$k]], select(count$i_$j, 0u, column$j - column$i == apart));
}

// Notes the largest of the tallies from `step.nodes` up to `step.room`, so that the host can rule out an overflow.
@compute @workgroup_size(256)
fn largest(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>) {
    var most = 0u;
    for (var at = step.nodes + id.x; at < step.room; at += 256u * groups.x) { most = max(most, atomicLoad(&tallies[at])); }
    if most > atomicLoad(&counters[step.counter]) { atomicMax(&counters[step.counter], most); }
}

// The words of a product, at `step.nodes`.
const EVEN_COLUMNS = 0u;
// For each lane of a colour's groups: its set of rows, its factor, and the other colour's first tally for that set.
const LIGHT_LANES = 1u;
const DARK_LANES = 2u;
// For each set of odd columns: the set with a bit for a tie above it, and its rank in each colour.
const COLUMNS = 3u;
const COLUMN_COUNT = 4u;
// How many sets of odd columns of that size there are.
const WANTED = 5u;
// For each symmetry and each kind of lines: the kind that it comes from, plus four times its change.
const IMAGES = 6u;
// Where `tables` has the four ranks of each set.
const RANKS = 131072u;
// In the place of the first tally, for a lane without a set.
const ABSENT = 0xffffffffu;

// As `Orbits::weight`, for an even board with all its symmetries. No split of an odd board ties.
fn weight(split: vec4<u32>) -> u32 {
    var fixed_by = 1u;
    for (var image = 0u; image < 7u; image++) {
        var order = 0;
        for (var kind = 0u; kind < 4u && order == 0; kind++) {
            let source = plan[step.nodes + IMAGES + 4u * image + kind];
            order = i32(tables[RANKS + 4u * split[source % 4u] + source / 4u]) - i32(tables[RANKS + 4u * split[kind]]);
        }
        if order > 0 { return 0u; }
        fixed_by += u32(order == 0);
    }
    return 8u / fixed_by;
}

// The low and the high half of the workgroup's sum. Not every GPU has atomic operations on 64 bits.
var<workgroup> sum: array<atomic<u32>, 2>;

// A workgroup multiplies the tallies of 16 x 16 sets of rows, on 64 sets of odd columns.
@compute @workgroup_size(256)
fn multiply(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    if thread < 2u { atomicStore(&sum[thread], 0u); }
    workgroupBarrier();
    let light = plan[step.nodes + LIGHT_LANES] + 3u * (16u * id.y + thread % 16u);
    let dark = plan[step.nodes + DARK_LANES] + 3u * (16u * id.z + thread / 16u);
    var total = 0lu;
    if plan[light + 2u] != ABSENT && plan[dark + 2u] != ABSENT {
        let light_tally = plan[dark + 2u] + 16u * id.y * plan[step.nodes + WANTED] + thread % 16u;
        let dark_tally = plan[light + 2u] + 16u * id.z * plan[step.nodes + WANTED] + thread / 16u;
        let untied = plan[light + 1u] * plan[dark + 1u];
        for (var nth = 64u * id.x; nth < min(64u * id.x + 64u, plan[step.nodes + COLUMN_COUNT]); nth++) {
            let columns = plan[plan[step.nodes + COLUMNS] + 2u * nth];
            let ranks = plan[plan[step.nodes + COLUMNS] + 2u * nth + 1u];
            let product = u64(atomicLoad(&tallies[light_tally + 16u * (ranks & 0xffffu)]))
                * u64(atomicLoad(&tallies[dark_tally + 16u * (ranks >> 16u)]));
            var factor = untied;
            if (untied == 0u || columns > 0xffffu) && product > 0lu {
                factor = weight(vec4(plan[step.nodes + EVEN_COLUMNS], plan[dark], columns & 0xffffu, plan[light]));
            }
            total += product * u64(factor);
        }
    }
    let low = u32(total);
    atomicAdd(&sum[1], u32(total >> 32u) + u32(atomicAdd(&sum[0], low) > ~low));
    workgroupBarrier();
    if thread == 0u {
        let all = atomicLoad(&sum[0]);
        atomicAdd(&counters[TOTAL_HIGH], atomicLoad(&sum[1]) + u32(atomicAdd(&counters[TOTAL_LOW], all) > ~all));
    }
}
