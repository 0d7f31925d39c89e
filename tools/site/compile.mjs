// node compile.mjs PYODIDE_URL: turns in.zip into out.zip, with bytecode in place of each .py file.
// Bytecode belongs to one version of Python, so the browser's own Python has to write it.
import { readFileSync, writeFileSync } from "node:fs";

const { loadPyodide } = await import(process.argv[2]);
const pyodide = await loadPyodide();
pyodide.FS.writeFile("in.zip", readFileSync("in.zip"));
pyodide.runPython(`
import marshal, warnings, zipfile
from importlib.util import MAGIC_NUMBER

warnings.simplefilter("ignore")
header = MAGIC_NUMBER + bytes([1]) + bytes(11)  # 1: there is no source to compare with
with zipfile.ZipFile("in.zip") as sources, zipfile.ZipFile("out.zip", "w") as out:
    for name in sources.namelist():
        content = sources.read(name)
        if name.endswith(".py"):
            code = compile(content, "site-packages/" + name, "exec")  # or the watchdog traces it
            name, content = name + "c", header + marshal.dumps(code)
        out.writestr(name, content)
`);
writeFileSync("out.zip", pyodide.FS.readFile("out.zip"));
