#!/usr/bin/env node
import { type Command, main } from './command.js'

/** Each is loaded when it is asked for, so that `doctor` and `install` run without the addon. */
const commands = new Map<string, [summary: string, load: () => Promise<Command>]>([
  ['install', ['add Raven mode to DeepSeek Harness', async () => (await import('./install.js')).install]],
  ['doctor', ['check the install, and say how to mend it', async () => (await import('./doctor.js')).doctor]],
  ['audit', ["check a Markdown report's figures against its Sources", async () => (await import('./audit.js')).audit]],
  ['verify', ['check a sealed report against its seal and ledger', async () => (await import('./verify.js')).verify]],
])

const usage = `Usage: dsh-raven <command> [options]

${[...commands].map(([name, [summary]]) => `  ${name.padEnd(10)}${summary}`).join('\n')}

Run \`dsh-raven <command> --help\` for a command's options.`

await main(async ([name, ...args]) => {
  if (name === undefined || name === '--help' || name === '-h') return console.log(usage)
  const [, load] = commands.get(name) ?? []
  if (!load) throw new Error(`unknown command "${name}". The commands are: ${[...commands.keys()].join(', ')}.`)
  return (await load()).run(args)
})
