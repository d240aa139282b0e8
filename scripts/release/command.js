import { parseArgs } from 'node:util'

/**
 * Runs a release script with its arguments. A failure is one message and exit status 1.
 * @param {import('node:util').ParseArgsOptionsConfig} options
 * @param {(flags: Record<string, any>, positionals: string[]) => unknown} script
 */
export async function main(options, script) {
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true })
    await script(values, positionals)
  } catch (error) {
    console.error(error.message)
    process.exitCode = 1
  }
}
