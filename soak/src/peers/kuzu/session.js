// Runs statements on the Kuzu database named by the argument: a JSON line in, and a JSON line with time and values out.
const kuzu = require("kuzu");
const readline = require("node:readline");

const database = new kuzu.Database(process.argv[2]);
const connection = new kuzu.Connection(database);
const prepared = new Map();

function run(text, parameters) {
  if (Object.keys(parameters).length === 0) {
    return connection.querySync(text);
  }
  if (!prepared.has(text)) {
    prepared.set(text, connection.prepareSync(text));
  }
  return connection.executeSync(prepared.get(text), parameters);
}

// A vertex becomes the properties that it has.
function plain(value) {
  if (typeof value === "object" && value !== null) {
    const properties = Object.entries(value).filter(([name, cell]) => !name.startsWith("_") && cell !== null);
    return Object.fromEntries(properties.map(([name, cell]) => [name, plain(cell)]));
  }
  return typeof value === "bigint" ? Number(value) : value;
}

readline
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const { text, parameters } = JSON.parse(line);
    const start = process.hrtime.bigint();
    const result = run(text, parameters);
    const rows = result.getAllSync();
    result.close();
    const nanos = Number(process.hrtime.bigint() - start);
    const values = rows.flatMap(Object.values).map(plain);
    console.log(JSON.stringify({ nanos, values }));
  })
  .on("close", () => {
    connection.closeSync();
    database.closeSync();
  });
