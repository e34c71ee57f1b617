// Runs the WebAssembly build of seeded_game.rs, and prints the report that it leaves in memory.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const code = instance.exports.main(0, 0);
const memory = new TextDecoder("latin1").decode(instance.exports.memory.buffer);
const report = memory.match(/Result: \d+ pieces, \d+ lines, \d+ points\n[.A-Z\n]*\nEnd/);
if (code !== 0 || !report) throw new Error("the game did not end with a report");
console.log(report[0]);
