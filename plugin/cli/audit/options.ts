import { extname } from 'node:path'
import { parseArgs } from 'node:util'
import type { AuditFormat } from '../../../index.js'
import { DEFAULT_TIMEOUT_MS } from '../../fetch/limits.js'

export const usage = `Usage: dsh-raven audit <report.md> [options]

Checks each cited figure and quotation of a Markdown report against the page, PDF or file that it cites.
It needs no Harness and no model.

  --format <name>      text, json, sarif or html. By default, the extension of --output, or text
  -o, --output <file>  Write there, not to standard output
  --fail-on <list>     Any of contradicted, not-found, unreachable, uncited. By default, the first three
  --network <policy>   public-only (the default), unrestricted, or off
  --allow-files <dir>  Also read cited files in this folder. Repeatable. By default, only the report's folder
  --timeout <seconds>  For each page (${DEFAULT_TIMEOUT_MS / 1000})
  -q, --quiet          Show no progress

Exit status: 0 passed, 1 failed, 2 could not run, 3 incomplete (a Source was unreachable, or nothing was checked).`

const FORMATS = ['text', 'json', 'sarif', 'html'] as const
const STATUSES = ['contradicted', 'not-found', 'unreachable', 'uncited'] as const
const POLICIES = ['public-only', 'unrestricted', 'off'] as const
const MAX_TIMEOUT_SECONDS = 3600

export type Options = NonNullable<ReturnType<typeof readOptions>>

function oneOf<T extends string>(flag: string, choices: readonly T[], value: string): T {
  const choice = choices.find((choice) => choice === value)
  if (!choice) throw new Error(`--${flag} takes ${choices.join(', ')}; not ${JSON.stringify(value)}.`)
  return choice
}

function formatOf(output = ''): AuditFormat {
  return FORMATS.find((format) => extname(output).toLowerCase() === `.${format}`) ?? 'text'
}

/** Nothing, if help was asked for. */
export function readOptions(args: string[]) {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      format: { type: 'string' },
      output: { type: 'string', short: 'o' },
      'fail-on': { type: 'string', default: 'contradicted,not-found,unreachable' },
      network: { type: 'string', default: 'public-only' },
      'allow-files': { type: 'string', multiple: true, default: [] },
      timeout: { type: 'string', default: String(DEFAULT_TIMEOUT_MS / 1000) },
      quiet: { type: 'boolean', short: 'q', default: false },
      help: { type: 'boolean', short: 'h' },
    },
  })
  if (values.help) return undefined
  const [path, ...others] = positionals
  if (!path || others.length > 0) throw new Error('give one report: dsh-raven audit <report.md>. See --help.')
  // An unset shell variable must not open the current folder.
  for (const [name, value] of Object.entries(values))
    if ([value].flat().includes('')) throw new Error(`--${name} is empty.`)
  const seconds = Number(values.timeout)
  if (!(seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS)) {
    throw new Error(`--timeout takes a number of seconds, above 0 and up to ${MAX_TIMEOUT_SECONDS}.`)
  }
  return {
    path,
    output: values.output,
    format: oneOf('format', FORMATS, values.format ?? formatOf(values.output)),
    failOn: values['fail-on'].split(',').map((status) => oneOf('fail-on', STATUSES, status.trim())),
    network: oneOf('network', POLICIES, values.network),
    allowFiles: values['allow-files'],
    timeoutMs: Math.ceil(seconds * 1000),
    quiet: values.quiet,
  }
}
