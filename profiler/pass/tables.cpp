#include "profiler/pass/tables.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/xxhash.h>

#include <map>

using namespace llvm;

namespace offgauge
{
namespace
{

template <class Row> struct Plain {
    Row row;
    Constant *target = nullptr;
};

} // namespace

// The bytes of C structs, with relocations where they hold pointers. The program is built for the machine
// that the compiler runs on, so the pass's own layout of the structs is the right one.
class Tables::Blob
{
public:
    explicit Blob(Tables &tables) : tables(tables)
    {
    }

    template <class Row> void begin(const Row &row)
    {
        current = reinterpret_cast<const uint8_t *>(&row);
        start = bytes.size();
        bytes.insert(bytes.end(), current, current + sizeof row);
        // Padding would make the output differ from one compilation to the next.
        clearPadding(reinterpret_cast<Row *>(&bytes[start]));
    }

    // `member` is a pointer inside the row that was begun last.
    template <class Pointee> void link(Pointee *const &member, Constant *target)
    {
        if (!target)
            target = ConstantPointerNull::get(PointerType::getUnqual(tables.module.getContext()));
        links[start + (reinterpret_cast<const uint8_t *>(&member) - current)] = target;
    }

    void link(const char *const &text)
    {
        link(text, tables.string(text));
    }

    void link(const place &where)
    {
        link(where.file);
        link(where.function);
    }

    Constant *finish()
    {
        LLVMContext &context = tables.module.getContext();
        SmallVector<Constant *> pieces;
        size_t done = 0;
        auto copyUpTo = [&](size_t end) {
            if (end > done)
                pieces.push_back(ConstantDataArray::get(context, ArrayRef(bytes).slice(done, end - done)));
        };
        for (auto [offset, target] : links) {
            copyUpTo(offset);
            pieces.push_back(target);
            done = offset + sizeof(void *);
        }
        copyUpTo(bytes.size());
        Constant *contents = ConstantStruct::getAnon(context, pieces, true);
        auto *global = new GlobalVariable(tables.module, contents->getType(), true,
                                          GlobalValue::PrivateLinkage, contents, "offgauge.table");
        global->setAlignment(Align(alignof(uint64_t)));
        return global;
    }

private:
    template <class Row> static void clearPadding([[maybe_unused]] Row *row)
    {
#if __has_builtin(__builtin_clear_padding)
        __builtin_clear_padding(row);
#endif
    }

    Tables &tables;
    std::vector<uint8_t> bytes;
    std::map<size_t, Constant *> links;
    const uint8_t *current = nullptr;
    size_t start = 0;
};

template <class Rows, class Link> Constant *Tables::table(const Rows &rows, Link link)
{
    if (std::empty(rows))
        return nullptr;
    Blob blob(*this);
    for (const auto &site : rows) {
        blob.begin(site.row);
        link(blob, site);
    }
    return blob.finish();
}

Constant *Tables::string(const char *text)
{
    if (!text)
        return nullptr;
    Constant *&global = strings[text];
    if (!global) {
        Constant *contents = ConstantDataArray::getString(module.getContext(), text);
        auto *made = new GlobalVariable(module, contents->getType(), true, GlobalValue::PrivateLinkage,
                                        contents, "offgauge.text");
        made->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
        made->setAlignment(Align(1));
        global = made;
    }
    return global;
}

Constant *Tables::path(ArrayRef<place> places)
{
    SmallVector<Plain<place>> rows;
    for (const place &each : places)
        rows.push_back({each});
    return table(rows, [](Blob &blob, const auto &each) { blob.link(each.row); });
}

uint64_t Tables::keyOf(const GlobalValue &symbol) const
{
    return xxh3_64bits((symbol.hasLocalLinkage() ? module.getSourceFileName() : "") + ":" +
                       symbol.getName().str());
}

Constant *Tables::ofFunction(const Function &function, const Sites &sites)
{
    site_function row{};
    row.key = keyOf(function);
    row.region_count = sites.regions.size();
    row.segment_count = sites.segments.size();
    row.access_count = sites.accesses.size();
    row.call_count = sites.calls.size();
    row.variable_count = sites.variables.size();
    row.counter_count = sites.counterCount;
    Blob blob(*this);
    blob.begin(row);
    blob.link(row.regions, table(sites.regions, [&](Blob &rows, const RegionSite &site) {
                  SmallVector<Plain<site_reduction>> reductions;
                  for (const site_reduction &reduction : site.reductions)
                      reductions.push_back({reduction});
                  rows.link(site.row.place);
                  rows.link(site.row.path, path(site.path));
                  rows.link(site.row.reductions, table(reductions, [](Blob &inner, const auto &each) {
                                inner.link(each.row.variable);
                            }));
                  rows.link(site.row.scalar);
                  rows.link(site.row.scalar_set);
                  rows.link(site.row.scalar_used);
              }));
    blob.link(row.segments,
              table(sites.segments, [](Blob &rows, const SegmentSite &site) { rows.link(site.row.exit); }));
    blob.link(row.accesses, table(sites.accesses, [](Blob &rows, const AccessSite &site) {
                  rows.link(site.row.place);
                  rows.link(site.row.variable);
              }));
    blob.link(row.calls, table(sites.calls, [&](Blob &rows, const CallSite &site) {
                  rows.link(site.row.place);
                  rows.link(site.row.path, path(site.path));
                  rows.link(site.row.callee);
                  rows.link(site.row.result);
                  rows.link(site.row.target, site.target);
              }));
    blob.link(row.variables, table(sites.variables, [](Blob &rows, const VariableSite &site) {
                  rows.link(site.row.place);
                  rows.link(site.row.name);
              }));
    Type *idle =
        ArrayType::get(Type::getInt8Ty(module.getContext()),
                       (1 + sites.counterCount) * sizeof(uint64_t) + sites.calls.size() * sizeof(call_slot));
    auto *counters = new GlobalVariable(module, idle, false, GlobalValue::PrivateLinkage,
                                        Constant::getNullValue(idle), "offgauge.idle");
    counters->setAlignment(Align(alignof(uint64_t)));
    blob.link(row.idle_counters,
              ConstantExpr::getGetElementPtr(Type::getInt64Ty(module.getContext()), counters,
                                             ConstantInt::get(Type::getInt64Ty(module.getContext()), 1)));
    return blob.finish();
}

Constant *Tables::ofModule(ArrayRef<GlobalVariable *> globals, ArrayRef<Constant *> functions,
                           SourceNames &names)
{
    SmallVector<Plain<site_global>> variables;
    for (GlobalVariable *global : globals)
        variables.push_back({{keyOf(*global), module.getDataLayout().getTypeAllocSize(global->getValueType()),
                              nullptr, names.variableOf(global)},
                             global});
    SmallVector<Plain<const void *>> addresses;
    for (Constant *function : functions)
        addresses.push_back({nullptr, function});
    site_module row{nullptr, nullptr, static_cast<uint32_t>(globals.size()),
                    static_cast<uint32_t>(functions.size())};
    Blob blob(*this);
    blob.begin(row);
    blob.link(row.globals, table(variables, [](Blob &rows, const auto &each) {
                  rows.link(each.row.address, each.target);
                  rows.link(each.row.variable.place);
                  rows.link(each.row.variable.name);
              }));
    blob.link(row.functions,
              table(addresses, [](Blob &rows, const auto &each) { rows.link(each.row, each.target); }));
    return blob.finish();
}

} // namespace offgauge
