/**
 * Finds what would stop a program that was written against one version of some declarations from compiling against
 * another. TypeScript's own assignability cannot tell: it lets an optional field vanish, is lenient with the parameters
 * of methods, and never matches two versions of a class that has private fields.
 */
import ts from "typescript";

/**
 * Who makes the values of a type. The `program`'s may be asked for no more than before, and the `package`'s may give no
 * less. An exported type on its own is `unknown`, and only must lose nothing: the functions that use it tell the rest.
 */
type Maker = "program" | "package" | "unknown";

/** The maker of a function's arguments, by the maker of the function. */
const CALLER = { program: "package", package: "program", unknown: "program" } as const;

/** Like instances of classes, these come from the package even where a program passes them in. So they may grow. */
const HANDLES = new Set(["Door", "Link", "Zone", "Profile", "PlainRoute"]);

/** Each break is a sentence that begins with the path to it, such as `.route(options).snap is gone`. */
type Breaks = string[];

const within = (path: string, breaks: Breaks): Breaks => breaks.map((fault) => path + fault);

export class Comparison {
  readonly #program: ts.Program;
  readonly #checker: ts.TypeChecker;
  readonly #done = new Map<ts.Type, Map<ts.Type, Partial<Record<Maker, Breaks>>>>();
  /** Each class that has been met, with its new version. It is compared once, and not wherever it is used. */
  readonly #classes = new Map<ts.Type, ts.Type>();

  /** The program holds both versions. */
  constructor(program: ts.Program) {
    this.#program = program;
    this.#checker = program.getTypeChecker();
  }

  /** Compares two declaration files by what they export. */
  modules(oldFile: string, newFile: string): Breaks {
    const current = this.exportsOf(newFile);
    const breaks: Breaks = [];
    this.#classes.clear();
    this.#done.clear();
    for (const [name, old] of this.exportsOf(oldFile))
      breaks.push(...within(name, this.#export(old, current.get(name))));
    // The loop also visits the classes that are met during it.
    for (const [old, successor] of this.#classes) {
      breaks.push(...within(old.symbol.name, this.#objects(old, successor, "package")));
    }
    return breaks;
  }

  exportsOf(file: string): Map<string, ts.Symbol> {
    const source = this.#program.getSourceFile(file);
    const module = source && this.#checker.getSymbolAtLocation(source);
    if (!module) throw new Error(`${file} is not a module`);
    const resolved = (symbol: ts.Symbol) =>
      symbol.flags & ts.SymbolFlags.Alias ? this.#checker.getAliasedSymbol(symbol) : symbol;
    return new Map(this.#checker.getExportsOfModule(module).map((symbol) => [symbol.name, resolved(symbol)]));
  }

  /** A class is both a value and a type. */
  #export(old: ts.Symbol, current: ts.Symbol | undefined): Breaks {
    const meanings = ts.SymbolFlags.Value | ts.SymbolFlags.Type;
    if (!current || !(current.flags & meanings)) return [" is gone"];
    const breaks: Breaks = [];
    if (old.flags & ts.SymbolFlags.Value) breaks.push(...this.#symbols(old, current, "package"));
    if (old.flags & ts.SymbolFlags.Type) {
      const declared = (symbol: ts.Symbol) => this.#checker.getDeclaredTypeOfSymbol(symbol);
      breaks.push(...this.#types(declared(old), declared(current), "unknown"));
    }
    return breaks;
  }

  #symbols(old: ts.Symbol, current: ts.Symbol, maker: Maker): Breaks {
    return this.#types(this.#checker.getTypeOfSymbol(old), this.#checker.getTypeOfSymbol(current), maker);
  }

  /** Compares each pair once. A pair that is met again inside itself counts as compatible there. */
  #types(old: ts.Type, current: ts.Type, maker: Maker): Breaks {
    if (old === current) return [];
    const byCurrent = this.#done.get(old) ?? new Map<ts.Type, Partial<Record<Maker, Breaks>>>();
    const byMaker = byCurrent.get(current) ?? {};
    this.#done.set(old, byCurrent.set(current, byMaker));
    if (byMaker[maker]) return byMaker[maker];
    byMaker[maker] = [];
    const isUnion = old.isUnion() || current.isUnion();
    const breaks = isUnion ? this.#unions(old, current, maker) : this.#plainTypes(old, current, maker);
    byMaker[maker] = breaks;
    return breaks;
  }

  #unions(old: ts.Type, current: ts.Type, maker: Maker): Breaks {
    const [before, after] = [membersOf(old), membersOf(current)];
    const fits = (one: ts.Type, other: ts.Type) => this.#types(one, other, maker).length === 0;
    const breaks: Breaks = [];
    for (const lost of before.filter((one) => !after.some((other) => fits(one, other)))) {
      const [successor, ...others] = after.filter((other) => isObject(lost) && isObject(other));
      if (successor && others.length === 0) breaks.push(...this.#types(lost, successor, maker));
      else breaks.push(` can no longer be ${this.#spelled(lost)}`);
    }
    if (maker !== "package" || breaks.length > 0) return breaks;

    // The manual says that lists of names, and of objects that are told apart by their `type`, may grow.
    const isNamed = (type: ts.Type) => type.isStringLiteral() || type.getProperty("type") !== undefined;
    const gained = after.filter((other) => !before.some((one) => fits(one, other)));
    const unforeseen = gained.filter((type) => !(isNamed(type) && before.some(isNamed)));
    return unforeseen.map((type) => ` can now be ${this.#spelled(type)}`);
  }

  #plainTypes(old: ts.Type, current: ts.Type, maker: Maker): Breaks {
    if (old.isTypeParameter() && current.isTypeParameter()) {
      return this.#types(this.#checker.getApparentType(old), this.#checker.getApparentType(current), maker);
    }
    const changed = () => [` was ${this.#spelled(old)}, and is ${this.#spelled(current)}`];
    if (!isObject(old) || !isObject(current)) {
      const [from, to] = maker === "package" ? [current, old] : [old, current];
      return this.#checker.isTypeAssignableTo(from, to) ? [] : changed();
    }
    if (old.isClass()) {
      if (!current.isClass() || current.symbol.name !== old.symbol.name) return changed();
      this.#classes.set(old, current);
      return [];
    }
    if (!this.#isBuiltIn(old) && !this.#isBuiltIn(current)) return this.#objects(old, current, maker);

    // An array that the program passes in may become read-only, and one that it gets may become writable.
    const [from, to] = maker === "package" ? [current, old] : [old, current];
    const isSame = kindOf(old) === kindOf(current);
    if (!isSame && !(from.getSymbol()?.name === "Array" && to.getSymbol()?.name === "ReadonlyArray")) return changed();
    const argumentsOf = (type: ts.Type) => this.#checker.getTypeArguments(type as ts.TypeReference);
    const newArguments = argumentsOf(current);
    return argumentsOf(old).flatMap((type, index) =>
      within("[]", this.#types(type, newArguments[index] ?? type, maker)),
    );
  }

  #objects(old: ts.Type, current: ts.Type, passedBy: Maker): Breaks {
    const name = (old.aliasSymbol ?? old.getSymbol())?.name ?? "";
    const maker = HANDLES.has(name) ? "package" : passedBy;
    const breaks: Breaks = [];

    const [before, after] = [publicFieldsOf(old), publicFieldsOf(current)];
    for (const [key, field] of before) {
      const successor = after.get(key);
      breaks.push(...within(`.${field.name}`, successor ? this.#symbols(field, successor, maker) : [" is gone"]));
    }
    for (const [key, field] of maker === "program" ? after : []) {
      const wasOptional = isOptional(before.get(key));
      if (wasOptional && !isOptional(field)) breaks.push(`.${field.name} is now required`);
    }

    const [oldEntry, newEntry] = [old.getStringIndexType(), current.getStringIndexType()];
    if (oldEntry) breaks.push(...within("[key]", newEntry ? this.#types(oldEntry, newEntry, maker) : [" is gone"]));

    for (const kind of [ts.SignatureKind.Call, ts.SignatureKind.Construct]) {
      const publicSignaturesOf = (type: ts.Type) =>
        this.#checker.getSignaturesOfType(type, kind).filter(({ declaration }) => isPublic(declaration));
      for (const signature of publicSignaturesOf(old)) {
        // Of overloads, one that fits is enough.
        const trials = publicSignaturesOf(current).map((other) => this.#signatures(signature, other, maker));
        breaks.push(...(trials.find((trial) => trial.length === 0) ?? trials[0] ?? [" cannot be called"]));
      }
    }
    return breaks;
  }

  #signatures(old: ts.Signature, current: ts.Signature, maker: Maker): Breaks {
    const breaks = old.parameters.flatMap((parameter, index) => {
      const successor = current.parameters[index];
      return within(
        `(${parameter.name})`,
        successor ? this.#symbols(parameter, successor, CALLER[maker]) : [" is gone"],
      );
    });
    if (this.#leastArguments(current) > this.#leastArguments(old)) breaks.push(" needs more arguments");
    const [oldResult, newResult] = [old.getReturnType(), current.getReturnType()];
    if (oldResult.flags & ts.TypeFlags.Void) return breaks;
    return [...breaks, ...within("()", this.#types(oldResult, newResult, maker === "unknown" ? "package" : maker))];
  }

  #leastArguments({ parameters }: ts.Signature): number {
    const isRequired = ({ valueDeclaration: node }: ts.Symbol) =>
      node && ts.isParameter(node) && !node.dotDotDotToken && !this.#checker.isOptionalParameter(node);
    return parameters.filter(isRequired).length;
  }

  /** Whether it is one of JavaScript's own classes or interfaces, such as `Promise` or `Float32Array`, or a tuple. */
  #isBuiltIn(type: ts.Type): boolean {
    if (this.#checker.isTupleType(type)) return true;
    const symbol = type.getSymbol();
    if (!symbol || !(symbol.flags & ts.SymbolFlags.Interface)) return false;
    return (symbol.declarations ?? []).some((node) => this.#program.isSourceFileDefaultLibrary(node.getSourceFile()));
  }

  #spelled(type: ts.Type): string {
    return this.#checker.typeToString(type);
  }
}

const membersOf = (type: ts.Type): ts.Type[] => (type.isUnion() ? type.types : [type]);

/** A tuple has no symbol, so it is known by its shape. */
function kindOf(type: ts.Type): ts.Symbol | string {
  const tuple = (type as Partial<ts.TupleTypeReference>).target;
  return type.getSymbol() ?? JSON.stringify([tuple?.readonly, tuple?.elementFlags]);
}

/** A branded number is an intersection too, and no object. */
const isObject = (type: ts.Type): boolean =>
  type.isIntersection() ? type.types.every(isObject) : (type.flags & ts.TypeFlags.Object) !== 0;

/** A field that does not exist may be left out too. */
const isOptional = (field: ts.Symbol | undefined): boolean => !field || (field.flags & ts.SymbolFlags.Optional) !== 0;

function isPublic(node: ts.Declaration | undefined): boolean {
  if (!node) return true;
  const name = ts.getNameOfDeclaration(node);
  const isHidden = ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier;
  return !isHidden && !(name && ts.isPrivateIdentifier(name));
}

function publicFieldsOf(type: ts.Type): Map<ts.__String, ts.Symbol> {
  const fields = type.getProperties().filter((field) => field.name !== "prototype" && isPublic(field.valueDeclaration));
  return new Map(fields.map((field) => [field.escapedName, field]));
}
