/** gzip looks back only 32 KB, so a module compresses better with its similar functions side by side. */

const [IMPORT_SECTION, CODE_SECTION] = [2, 10];
/** A call of one of the first functions takes a byte less, and `wasm-opt` has put those that are called most there. */
const SHORT_INDEXES = 128;
/** Functions are alike if they share runs of this many bytes. A run that very many have says nothing. */
const [RUN, MOST_SHARERS] = [6, 200];
/** After this many bytes, a likeness counts half. */
const HALF_LIFE = 3000;

/** The module with a name section, whose names sort in the better order. All its imports must be functions. */
export function nameFunctionsInOrder(module: Buffer): Buffer {
  const { imports, bodies } = functionsOf(module);
  const fixed = Math.max(0, SHORT_INDEXES - imports);
  const order = [...Array(fixed).keys(), ...byLikeness(bodies.slice(fixed)).map((index) => fixed + index)];
  const ranks = order.map((index, rank) => ({ index, rank })).sort((a, b) => a.index - b.index);
  const names = ranks.flatMap(({ index, rank }) => [
    ...leb(imports + index),
    ...sized([...Buffer.from(`f${String(rank).padStart(6, "0")}`)]),
  ]);
  const section = [...sized([...Buffer.from("name")]), 1, ...sized([...leb(order.length), ...names])];
  return Buffer.concat([module, Buffer.from([0, ...sized(section)])]);
}

/** Always goes on with the function that has most in common with those just before. */
function byLikeness(bodies: Buffer[]): number[] {
  const functions = bodies.map((body, index) => {
    const runs = new Set(Array.from(body.subarray(RUN - 1), (_, at) => body.readUIntLE(at, RUN)));
    return { index, length: body.length, runs, likeness: 0 };
  });
  const sharers = new Map<number, typeof functions>();
  for (const each of functions) for (const run of each.runs) sharers.set(run, [...(sharers.get(run) ?? []), each]);

  const [left, order] = [new Set(functions), [] as number[]];
  const share = ({ likeness, runs }: (typeof functions)[number]) => likeness / Math.max(1, runs.size);
  while (left.size > 0) {
    const next = [...left].reduce((best, each) => (share(each) > share(best) ? each : best));
    left.delete(next);
    order.push(next.index);
    for (const each of left) each.likeness *= HALF_LIFE / (HALF_LIFE + next.length);
    for (const run of next.runs) {
      const others = sharers.get(run) ?? [];
      if (others.length < MOST_SHARERS) for (const other of others) other.likeness += 1 / others.length;
    }
  }
  return order;
}

function functionsOf(module: Buffer): { imports: number; bodies: Buffer[] } {
  let at = 8;
  const number = () => {
    let value = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) value += ((byte = module.readUInt8(at++)) & 127) << shift;
    return value;
  };
  const found = { imports: 0, bodies: [] as Buffer[] };
  while (at < module.length) {
    const [id, length] = [number(), number()];
    const end = at + length;
    if (id === IMPORT_SECTION) found.imports = number();
    for (let left = id === CODE_SECTION ? number() : 0; left > 0; left--) {
      const size = number();
      found.bodies.push(module.subarray(at, (at += size)));
    }
    at = end;
  }
  return found;
}

const leb = (value: number): number[] => (value < 128 ? [value] : [128 | (value & 127), ...leb(value >> 7)]);
const sized = (bytes: number[]) => [...leb(bytes.length), ...bytes];
