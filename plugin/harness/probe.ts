// Starts the Harness once to see what it composes. Its files cannot tell: any row may register a provider.
import { spawnSync } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { readManifest } from './installation.js'
import type { ProbeConfig, Probed } from './probe-row.js'

const DEADLINE_SECONDS = 90
const SHOWN_LINES = 8

export interface Probe extends Omit<ProbeConfig, 'report'> {
  /** The folder of the Harness's package. */
  harness: string
  home: string
  /** The files that the user starts it with, as `--patch`. */
  patches: string[]
}

/** Throws with the Harness's own words if it does not start. */
export function probe({ harness, home, patches, ...config }: Probe): Probed {
  const folder = mkdtempSync(join(tmpdir(), 'raven-doctor-'))
  try {
    const [patch, report] = [join(folder, 'patch.yml'), join(folder, 'report.json')]
    const row = { id: 'raven-doctor', name: import.meta.resolve('./probe-row.js'), config: { ...config, report } }
    writeFileSync(patch, JSON.stringify([{ insert: [row] }]))
    const layers = [...patches, patch].flatMap((file) => ['--patch', resolve(file)])
    const script = join(harness, readManifest(harness).bin?.dsh ?? 'lib/bin.js')
    const { error, stderr } = spawnSync(
      process.execPath,
      [script, '--profile', 'web', ...layers, '--no-open', '--port', '0'],
      {
        env: { ...process.env, DSH_HOME: home, DSH_TELEMETRY_DISABLED: '1' },
        stdio: ['ignore', 'ignore', 'pipe'],
        encoding: 'utf8',
        timeout: DEADLINE_SECONDS * 1000,
      },
    )
    if (existsSync(report)) return JSON.parse(readFileSync(report, 'utf8'))
    const isLate = (error as NodeJS.ErrnoException | undefined)?.code === 'ETIMEDOUT'
    throw new Error(isLate ? `it was not ready in ${DEADLINE_SECONDS} s` : (error?.message ?? errorLines(stderr)))
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

/** Node prints an uncaught error with its source line and its stack. */
function errorLines(output: string): string {
  const lines = output.split(/\r?\n/).filter((line) => line.trim() !== '')
  const first = lines.findIndex((line) => /^\w*(?:Error|Exception)\b.*:|^dsh: /.test(line))
  const rest = lines.slice(Math.max(first, 0))
  const stack = rest.findIndex((line) => /^\s+at /.test(line))
  return rest.slice(0, stack > 0 ? Math.min(stack, SHOWN_LINES) : SHOWN_LINES).join('\n') || 'it ended without a word'
}
