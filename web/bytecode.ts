/** Runs scripts/web_bytecode.py in Pyodide, on the archives in the folder that is given. */

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/archives", process.argv[2] as string);
pyodide.registerJsModule("browser", {});
try {
  pyodide.runPython(readFileSync(new URL("../scripts/web_bytecode.py", import.meta.url), "utf8"));
} catch (error) {
  // If Node printed the error itself, it would come with a megabyte of Pyodide's source.
  console.error(`${error}`);
  process.exitCode = 1;
}
