// npm run bench -- [corpus folder] [--only suite]
import { availableParallelism, cpus } from 'node:os'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { generateCorpus, readCorpus } from './corpus.js'

/** Each suite is a file that exports `run(corpus)`. */
const SUITES = {
  evidence: './evidence.js',
  squeeze: './squeeze.js',
  layout: './layout.js',
  task: './task.js',
  wiki: './wiki.js',
  ledger: './ledger.js',
}

function fail(message) {
  console.error(`${message}\nUsage: npm run bench -- [corpus folder] [--only ${Object.keys(SUITES).join('|')}]`)
  process.exit(2)
}

function readArguments() {
  const { values, positionals } = parseArgs({ options: { only: { type: 'string' } }, allowPositionals: true })
  if (positionals.length > 1) fail('Give one corpus folder.')
  if (values.only && !Object.hasOwn(SUITES, values.only)) fail(`There is no suite "${values.only}".`)
  // npm runs scripts in the package's root; the folder is relative to where the command was typed.
  const corpus = positionals[0] ? readCorpus(resolve(process.env.INIT_CWD ?? '.', positionals[0])) : generateCorpus()
  return { corpus, suites: values.only ? [SUITES[values.only]] : Object.values(SUITES) }
}

let chosen
try {
  chosen = readArguments()
} catch (error) {
  fail(error.message)
}

console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0]?.model}`)
console.log(chosen.corpus.description)
for (const suite of chosen.suites) await (await import(suite)).run(chosen.corpus)
