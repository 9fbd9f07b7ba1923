#include "profiler/pass/sites.h"

#include "profiler/pass/accesses.h"
#include "profiler/pass/control.h"
#include "profiler/pass/markers.h"
#include "profiler/pass/operations.h"
#include "profiler/pass/schedule.h"
#include "profiler/pass/versions.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace offgauge
{
namespace
{

// For each block that only a data-dependent exit leads to, the loops that it ends.
using ExitMasks = DenseMap<const BasicBlock *, uint32_t>;

bool endsProgram(const BasicBlock *block)
{
    for (int steps = 0; steps < 8 && block->getSingleSuccessor(); steps++)
        block = block->getSingleSuccessor();
    return isa<UnreachableInst>(block->getTerminator());
}

ExitMasks findExits(Subject &subject, Sites &sites)
{
    ExitMasks masks;
    for (const Region &region : subject.regions.all) {
        if (!region.loop)
            continue;
        for (BasicBlock *exit : dataExits(subject, *region.loop)) {
            const Region *inside = subject.regions.of(exit);
            if (region.contains(inside) && inside->depth - region.depth < 32)
                masks[exit] |= 1U << (inside->depth - region.depth);
            sites.regions[region.index].row.data_exit |= !endsProgram(exit);
        }
    }
    return masks;
}

void countOperations(Subject &subject, Instruction &instruction, site_segment &row)
{
    if (markerOf(instruction) == Marker::Flops) {
        row.fp64_flops += markerArgument(instruction, 0);
        row.fp32_flops += markerArgument(instruction, 1);
    }
    Operation operation = operationOf(instruction, subject);
    if (operation.op == OP_COUNT)
        return;
    row.ops[operation.op] = std::min<unsigned>(UINT16_MAX, row.ops[operation.op] + operation.count);
    row.three_register_ops += operation.threeRegisters ? operation.count : 0;
    row.cycles += nominalLatency(operation.op) / 4;
}

bool isConditional(Subject &subject, const Region &region, const BasicBlock &block)
{
    if (region.loop && region.loop->getLoopLatch())
        return region.loop->contains(&block) &&
               !subject.dominators.dominates(&block, region.loop->getLoopLatch());
    return !subject.postDominators.dominates(&block, region.blocks.front());
}

void describeSegment(Subject &subject, const Region &region, BasicBlock &block, const ExitMasks &exits,
                     Sites &sites)
{
    site_region &owner = sites.regions[region.index].row;
    site_segment row{};
    size_t hooksBefore = sites.accesses.size() + sites.calls.size();
    for (Instruction &instruction : block) {
        countOperations(subject, instruction, row);
        describeAccesses(subject, instruction, sites);
    }
    row.region = region.index;
    row.events = sites.accesses.size() + sites.calls.size() - hooksBefore;
    row.cycles += row.events;
    row.per_call = region.loop && !region.loop->contains(&block);
    row.conditional = isConditional(subject, region, block);
    row.ends_loops = exits.lookup(&block);
    if (BasicBlock *test = block.getUniquePredecessor(); test && row.ends_loops)
        row.exit = subject.names.placeOf(test->getTerminator()->getDebugLoc());
    bool first = &block == region.blocks.front(), iterating = &block.front() == region.iterate;
    if (first)
        owner.call_segment = sites.segments.size();
    if (iterating)
        owner.iteration_segment = sites.segments.size();
    row.events += first || iterating;
    if (row.events || row.ends_loops || row.fp64_flops || row.fp32_flops || count(row.ops, 0) != OP_COUNT)
        sites.segments.push_back({row, &block});
}

void describeRegion(Subject &subject, const Region &region, const ExitMasks &exits, Sites &sites)
{
    RegionSite &site = sites.regions[region.index];
    site_region &row = site.row;
    row.place = subject.names.placeOf(subject.function);
    if (region.parent) {
        const DILocation *keyword = region.enter->getDebugLoc();
        const Instruction *outer = region.parent->enter;
        if (keyword)
            row.place = subject.names.exactPlace(keyword);
        row.end_line = markerArgument(*region.enter, 1);
        row.parent = region.parent->index;
        site.path = subject.names.path(outer ? outer->getDebugLoc().get() : nullptr, keyword);
    }
    row.iteration_segment = SITE_NONE;
    row.first_segment = sites.segments.size();
    row.first_access = sites.accesses.size();
    row.first_call = sites.calls.size();
    for (BasicBlock *block : region.blocks)
        describeSegment(subject, region, *block, exits, sites);
    row.segment_count = sites.segments.size() - row.first_segment;
    row.access_count = sites.accesses.size() - row.first_access;
    row.call_count = sites.calls.size() - row.first_call;
    schedule(subject, region, sites);
}

void describeVariables(Subject &subject, Sites &sites)
{
    for (Argument &argument : subject.function.args())
        if (argument.hasByValAttr())
            sites.variables.push_back({subject.names.variableOf(&argument), &argument});
    for (Instruction &instruction : instructions(subject.function))
        if (isa<AllocaInst>(instruction))
            sites.variables.push_back({subject.names.variableOf(&instruction), &instruction});
}

void assignCounters(Sites &sites)
{
    sites.counterCount = sites.segments.size();
    for (AccessSite &site : sites.accesses) {
        if (site.extent == Extent::Given)
            site.row.bytes_counter = sites.counterCount++;
        if (site.extent <= Extent::Given && sites.segments[site.row.segment].row.conditional)
            site.row.address_counter = sites.counterCount++;
    }
}

} // namespace

Subject::Subject(Function &function, FunctionAnalysisManager &analyses, SourceNames &names)
    : function(function), names(names), loops(analyses.getResult<LoopAnalysis>(function)),
      dominators(analyses.getResult<DominatorTreeAnalysis>(function)),
      postDominators(analyses.getResult<PostDominatorTreeAnalysis>(function)),
      scalars(analyses.getResult<ScalarEvolutionAnalysis>(function)),
      aliases(analyses.getResult<AAManager>(function)), regions(function, loops),
      evolution(loops, dominators, scalars)
{
}

Sites describe(Subject &subject)
{
    Sites sites;
    sites.regions.resize(subject.regions.all.size());
    ExitMasks exits = findExits(subject, sites);
    bool copied = canCopy(subject.function);
    for (const Region &region : subject.regions.all) {
        describeRegion(subject, region, exits, sites);
        sites.regions[region.index].row.divertible =
            copied && (!region.parent || (region.loop && isWorthCopying(*region.loop)));
    }
    relateAccesses(subject, sites);
    describeControl(subject, sites);
    describeVariables(subject, sites);
    assignCounters(sites);
    for (RegionSite &site : sites.regions) {
        site.row.path_count = site.path.size();
        site.row.reduction_count = site.reductions.size();
    }
    return sites;
}

} // namespace offgauge
