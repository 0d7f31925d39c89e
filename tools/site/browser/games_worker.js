// Python's side of the page of games.

import { contentOf, startPython, tell } from "./python.js";

async function start({ stdlib, libraries, wordlab, language, seed }) {
  const archives = [libraries, wordlab].map(async (address) => (await contentOf(address)).arrayBuffer());
  const send = (message) => tell({ message: JSON.parse(message) });
  const [pyodide, ...zips] = await Promise.all([startPython({ stdLibURL: stdlib }, { send }), ...archives]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const zip of zips) pyodide.unpackArchive(zip, "zip", { extractDir });
  const games = pyodide.pyimport("games");
  onmessage = ({ data }) => games.receive(JSON.stringify(data));
  games.start(language, seed ?? undefined);
}

onmessage = ({ data }) => start(data).catch((error) => (console.error(error), tell({ failed: true })));
