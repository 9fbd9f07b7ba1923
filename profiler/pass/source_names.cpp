#include "profiler/pass/source_names.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace offgauge
{
namespace
{

bool isSystem(const DIFile *file)
{
    return !file || is_system_header(file->getFilename().str().c_str());
}

unsigned inlineDepth(const DILocation *location)
{
    unsigned depth = 0;
    for (; location && location->getInlinedAt(); location = location->getInlinedAt())
        depth++;
    return depth;
}

const DILocation *userLocation(const DILocation *location)
{
    for (const DILocation *caller = location; caller; caller = caller->getInlinedAt())
        if (!isSystem(caller->getFile()) && caller->getLine())
            return caller;
    return location;
}

const DIVariable *variableFor(Value *value, const DILocation *near)
{
    if (auto *global = dyn_cast<GlobalVariable>(value)) {
        SmallVector<DIGlobalVariableExpression *, 1> described;
        global->getDebugInfo(described);
        return described.empty() ? nullptr : described.front()->getVariable();
    }
    if (isa<Constant>(value))
        return nullptr;
    SmallVector<DbgVariableRecord *> records;
    findDbgUsers(value, records);
    near = userLocation(near);
    const DIVariable *best = nullptr;
    std::tuple<unsigned, bool, unsigned> bestRank;
    const auto *definition = dyn_cast<Instruction>(value);
    for (DbgVariableRecord *record : records) {
        const DILocalVariable *variable = record->getVariable();
        bool whole = !record->hasArgList() && !record->getExpression()->isComplex();
        if (!whole || variable->getName().empty() ||
            (isSystem(variable->getFile()) && !variable->isArtificial()) ||
            isSystem(record->getDebugLoc()->getFile()))
            continue;
        bool nearby = near && record->getDebugLoc().getInlinedAt() == near->getInlinedAt();
        // A pointer that is swapped takes the other's name later on.
        bool later = definition && record->getParent() != definition->getParent();
        std::tuple<unsigned, bool, unsigned> rank{nearby ? 0 : 1 + inlineDepth(record->getDebugLoc()), later,
                                                  variable->getLine()};
        if (!best || rank < bestRank)
            best = variable, bestRank = rank;
    }
    return best;
}

// Fortran's allocatable, pointer and assumed-shape arrays. The descriptor starts with the array's address.
bool isDescriptor(const DIType *type)
{
    const auto *array = dyn_cast_or_null<DICompositeType>(type);
    return array && array->getRawDataLocation();
}

const Module *moduleOf(const Value *value)
{
    if (const auto *instruction = dyn_cast<Instruction>(value))
        return instruction->getModule();
    if (const auto *argument = dyn_cast<Argument>(value))
        return argument->getParent()->getParent();
    const auto *global = dyn_cast<GlobalValue>(getUnderlyingObject(value));
    return global ? global->getParent() : nullptr;
}

// Without typedefs and qualifiers, and for an array its element.
const DIType *plainType(const DIType *type)
{
    while (type) {
        const auto *derived = dyn_cast<DIDerivedType>(type);
        if (type->getTag() == dwarf::DW_TAG_array_type)
            type = cast<DICompositeType>(type)->getBaseType();
        else if (derived && type->getTag() != dwarf::DW_TAG_pointer_type &&
                 type->getTag() != dwarf::DW_TAG_reference_type)
            type = derived->getBaseType();
        else
            break;
    }
    return type;
}

const DIType *pointee(const DIType *type)
{
    if (isDescriptor(type))
        return cast<DICompositeType>(type)->getBaseType();
    const auto *pointer = dyn_cast_or_null<DIDerivedType>(plainType(type));
    return pointer ? pointer->getBaseType() : nullptr;
}

// Memory as the source would name it, and the type of what is there.
struct Named {
    std::string name;
    const DIType *type = nullptr;
    bool throughPointer = false;

    void selectMember(int64_t offset, bool fortran)
    {
        const auto *record = dyn_cast_or_null<DICompositeType>(plainType(type));
        if (!record || isSystem(record->getFile()) || !record->getSizeInBits() || isDescriptor(type))
            return;
        uint64_t bit = mod(8 * offset, static_cast<int64_t>(record->getSizeInBits()));
        const char *separator = fortran ? "%" : throughPointer ? "->" : ".";
        for (const DINode *element : record->getElements()) {
            const auto *member = dyn_cast<DIDerivedType>(element);
            if (!member || member->getTag() != dwarf::DW_TAG_member || member->isStaticMember() ||
                bit < member->getOffsetInBits() || bit >= member->getOffsetInBits() + member->getSizeInBits())
                continue;
            name = (name == "this" ? "" : name + separator) + member->getName().str();
            type = member->getBaseType();
            throughPointer = false;
            selectMember(static_cast<int64_t>(bit - member->getOffsetInBits()) / 8, fortran);
            return;
        }
    }
};

Named nameMemory(Value *address, const DILocation *near, bool withMember, unsigned steps = 12);

Named nameBase(Value *base, const DILocation *near, unsigned steps)
{
    bool storage =
        isa<GlobalVariable, AllocaInst>(base) || (isa<Argument>(base) && isFortran(*moduleOf(base)));
    const DIVariable *variable = variableFor(base, near);
    // A container that lives in registers, or the hidden variables of a range-for, say little.
    if (variable && !variable->getName().starts_with("__"))
        return {variable->getName().str(), storage ? variable->getType() : pointee(variable->getType()),
                !storage};
    if (isa<GlobalVariable>(base))
        return {base->getName().starts_with(".") ? "" : demangle(base->getName())};
    if (auto *load = dyn_cast<LoadInst>(base)) {
        Named holder = nameMemory(load->getPointerOperand(), near, true, steps);
        return {holder.name, pointee(holder.type), true};
    }
    // A new block is used before anything loads it from where it was put.
    if (isa<CallBase>(base)) {
        for (User *user : base->users()) {
            if (auto *store = dyn_cast<StoreInst>(user); store && store->getValueOperand() == base) {
                Named holder = nameMemory(store->getPointerOperand(), near, true, steps / 2);
                return {holder.name, pointee(holder.type), true};
            }
        }
    }
    if (auto *phi = dyn_cast<PHINode>(base))
        for (Value *incoming : phi->incoming_values())
            if (Named named = nameMemory(incoming, near, false, steps / 2); !named.name.empty())
                return named;
    return {};
}

Named nameMemory(Value *address, const DILocation *near, bool withMember, unsigned steps)
{
    const Module *module = moduleOf(address);
    if (!steps || !module)
        return {};
    int64_t offset = 0;
    while (auto *element = dyn_cast<GEPOperator>(address)) {
        SmallMapVector<Value *, APInt, 4> varying;
        APInt constant(64, 0);
        if (element->collectOffset(module->getDataLayout(), 64, varying, constant))
            offset += constant.getSExtValue();
        address = element->getPointerOperand();
    }
    if (auto *perThread = dyn_cast<IntrinsicInst>(address);
        perThread && perThread->getIntrinsicID() == Intrinsic::threadlocal_address)
        address = perThread->getArgOperand(0);
    Named named = nameBase(address, near, steps - 1);
    bool fortran = isFortran(*module); // whose arrays start at 1, so that an offset may be negative
    if (!named.name.empty() && (offset >= 0 || fortran) && (withMember || named.name == "this"))
        named.selectMember(offset, fortran);
    return named;
}

} // namespace

bool isFortran(const Module &module)
{
    return any_of(module.debug_compile_units(), [](const DICompileUnit *unit) {
        return dwarf::isFortran(
            static_cast<dwarf::SourceLanguage>(unit->getSourceLanguage().getUnversionedName()));
    });
}

const char *SourceNames::save(const Twine &text)
{
    return strings.save(text).data();
}

const char *SourceNames::fileName(const DIFile *file)
{
    const char *&name = files[file];
    if (!name) {
        SmallString<256> path;
        if (file && !sys::path::is_absolute(file->getFilename()))
            path = file->getDirectory();
        if (file)
            sys::path::append(path, file->getFilename());
        sys::path::remove_dots(path, true);
        name = save(path);
    }
    return name;
}

place SourceNames::exactPlace(const DILocation *location)
{
    if (!location)
        return {save(""), save(""), 0, 0};
    StringRef function = location->getScope()->getSubprogram()->getName();
    if (!function.starts_with("operator"))
        function = function.split('<').first;
    return {fileName(location->getFile()), save(function), location->getLine(), location->getColumn()};
}

place SourceNames::placeOf(const DILocation *location)
{
    return exactPlace(userLocation(location));
}

place SourceNames::placeOf(const Function &function)
{
    const DISubprogram *described = function.getSubprogram();
    if (!described)
        return {save(""), save(function.getName()), 0, 0};
    return {fileName(described->getFile()), save(described->getName()), described->getLine(), 0};
}

std::vector<place> SourceNames::path(const DILocation *outer, const DILocation *inner)
{
    std::vector<place> calls;
    const DILocation *stop = outer ? outer->getInlinedAt() : nullptr;
    for (const DILocation *call = inner ? inner->getInlinedAt() : nullptr; call && call != stop;
         call = call->getInlinedAt())
        calls.insert(calls.begin(), exactPlace(call));
    return calls;
}

const char *SourceNames::scalarName(Value *value, const DILocation *near)
{
    const DIVariable *variable = variableFor(value, near);
    return save(variable ? variable->getName() : "");
}

const char *SourceNames::arrayName(Value *address, const DILocation *near)
{
    return save(nameMemory(address, near, false).name);
}

const char *SourceNames::resultName(Value &result)
{
    SmallSetVector<Value *, 8> copies;
    copies.insert(&result);
    std::string stored, variable;
    for (size_t i = 0; i < copies.size() && i < 16; i++) {
        if (variable.empty())
            variable = scalarName(copies[i], nullptr);
        for (User *user : copies[i]->users()) {
            auto *store = dyn_cast<StoreInst>(user);
            if (isa<ReturnInst>(user))
                return nullptr;
            if (isa<PHINode, SelectInst>(user))
                copies.insert(user);
            else if (store && store->getValueOperand() == copies[i] && stored.empty())
                stored = nameMemory(store->getPointerOperand(), nullptr, true).name;
        }
    }
    return save(stored.empty() ? variable : stored);
}

const char *SourceNames::outputName(Value *address)
{
    if (isa<AllocaInst>(address))
        for (User *user : address->users())
            if (isa<LoadInst>(user))
                return resultName(*user);
    return save(nameMemory(address, nullptr, true).name);
}

const char *SourceNames::calleeName(const CallBase &call)
{
    const Value *callee = call.getCalledOperand();
    if (!isa<GlobalValue>(callee))
        return save(call.isInlineAsm() ? "inline assembly" : "a function pointer");
    std::string name = demangle(callee->getName());
    return save(StringRef(name).split('(').first);
}

site_variable SourceNames::variableOf(Value *storage)
{
    const DIVariable *variable = variableFor(storage, nullptr);
    if (!variable)
        return {exactPlace(nullptr), arrayName(storage, nullptr)};
    const auto *scope = dyn_cast_or_null<DILocalScope>(variable->getScope());
    place declared{fileName(variable->getFile()), save(scope ? scope->getSubprogram()->getName() : ""),
                   variable->getLine(), 0};
    return {declared, save(variable->getName())};
}

} // namespace offgauge
