import { writeFile } from 'node:fs/promises'
import { auditReport, auditSources } from '../../index.js'
import { messageOf } from '../ledger/errors.js'
import { openReport } from './audit/files.js'
import { type Options, readOptions, usage } from './audit/options.js'
import { gather } from './audit/sources.js'
import type { Command } from './command.js'

const EXIT_STATUS = { passed: 0, failed: 1, incomplete: 3 }
const NOT_RUN = 2

async function run(options: Options): Promise<number> {
  const { path, format, failOn, output: destination, quiet } = options
  const report = await openReport(path, options.allowFiles, destination)
  const targets = await auditSources(report.text)
  const tell = (line: string) => quiet || console.error(line.replace(/[\p{Cc}\p{Bidi_Control}]/gu, '\uFFFD'))
  let done = 0
  const sources = await gather(targets, report, options, ({ address }, answer) => {
    tell(`[${++done}/${targets.length}] ${'failure' in answer ? 'failed' : 'read  '} ${address}`)
  })
  const { audit, headline, output } = await auditReport(report.text, sources, { path, format, failOn })
  if (destination === undefined) {
    // A reader such as `head` may leave early, and the exit status still holds.
    process.stdout.on('error', () => {}).write(output)
  } else {
    await writeFile(destination, output)
  }
  if (destination !== undefined || format !== 'text') tell(headline)
  return EXIT_STATUS[audit.outcome]
}

export const audit: Command = {
  async run(args) {
    try {
      const options = readOptions(args)
      if (options) process.exitCode = await run(options)
      else console.log(usage)
    } catch (error) {
      console.error(`raven: ${messageOf(error)}`)
      process.exitCode = NOT_RUN
    }
  },
}
