/** Running the programs that the build needs. */
import { spawn } from "node:child_process";
import { once } from "node:events";

export async function run(program: string, args: string[], env: Record<string, string> = {}): Promise<void> {
  const child = spawn(program, args, { stdio: "inherit", env: { ...process.env, ...env } });
  const [status] = (await once(child, "exit")) as [number | null];
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed`);
}

export function withHelp(help: string): (error: unknown) => never {
  return (error) => {
    throw new Error(`${String(error)}\n  help: ${help}`);
  };
}

/** Fails if there is nothing to replace, so that a generator's new output is noticed. */
export function replaced(text: string, pattern: RegExp, replacement: string): string {
  if (text.search(pattern) < 0) throw new Error(`the generated code no longer has ${String(pattern)}`);
  return text.replace(pattern, replacement);
}
