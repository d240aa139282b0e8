#!/usr/bin/env node
import { type Command, main } from './command.js'
import { install } from './install.js'
import { verify } from './verify.js'

const commands = new Map<string, Command>([
  ['install', install],
  ['verify', verify],
])

const usage = `Usage: dsh-raven <command> [options]

${[...commands].map(([name, { summary }]) => `  ${name.padEnd(10)}${summary}`).join('\n')}

Run \`dsh-raven <command> --help\` for a command's options.`

await main(([name, ...args]) => {
  if (name === undefined || name === '--help' || name === '-h') return console.log(usage)
  const command = commands.get(name)
  if (!command) throw new Error(`unknown command "${name}". The commands are: ${[...commands.keys()].join(', ')}.`)
  return command.run(args)
})
