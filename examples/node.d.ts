// What the type check needs to know of Node.
declare const process: { stdin: unknown };
declare module "readline" {
  function createInterface(options: { input: unknown }): { on(event: "line", listener: (line: string) => void): void };
}
