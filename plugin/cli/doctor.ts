// `dsh-raven doctor`. It must run when the addon does not load, so nothing here imports the addon statically.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import {
  findHarness,
  harnessHome,
  presetPatchRoot,
  readManifest,
  userPresetRoot,
  webProfile,
} from '../harness/installation.js'
import { COMPOSITION_FILE } from '../harness/presets.js'
import { probe } from '../harness/probe.js'
import type { Probed } from '../harness/probe-row.js'
import type { Command } from './command.js'
import { MODE_ID, usesStockInclude } from './composition.js'
import { diagnoseServices, type Finding, ok, problem, SERVICES, skipped, warning } from './diagnosis.js'
import { readText } from './files.js'
import { commandToAddView } from './modules.js'

const USAGE = `Usage: dsh-raven doctor [--patch <file>]... [--json]

Checks the binary, the Harness version, Raven mode, the fetch and search providers and the draft routes.
It starts the Harness of $DSH_HOME once, on a free loopback port. It makes no session, and calls no model or provider.

  --patch <file>   a patch file that you start the Harness with; repeatable
  --json           print the findings as JSON

Exit status: 0 if there is no problem, 1 if there is one.`

const FLAGS = {
  patch: { type: 'string', multiple: true },
  json: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
} as const

const PLUGIN = 'raven-research'
const PIN = readManifest(join(import.meta.dirname, '..', '..')).dshRaven?.harnessVersion

export const doctor: Command = {
  async run(args) {
    const { patch = [], json, help } = parseArgs({ args, options: FLAGS }).values
    if (help) return console.log(USAGE)
    const missing = patch.find((file) => !existsSync(file))
    if (missing !== undefined) throw new Error(`--patch names ${JSON.stringify(missing)}, which does not exist.`)

    const home = harnessHome()
    const harness = findHarness(home)
    const findings = [await binary(), version(harness), ...deployment(home, harness, patch)]
    console.log(json ? JSON.stringify(findings, null, 2) : findings.map(format).join('\n'))
    if (findings.some(({ level }) => level === 'problem')) process.exitCode = 1
  },
}

function format(finding: Finding): string {
  const heading = `${finding.level.padEnd(9)}${finding.subject.padEnd(9)}`
  const lines = 'remedy' in finding ? `${finding.text}\nRemedy: ${finding.remedy}` : finding.text
  return heading + lines.replaceAll('\n', `\n${' '.repeat(heading.length)}`)
}

async function binary(): Promise<Finding> {
  try {
    await (await import('../../index.js')).htmlToText('<p>Loaded.</p>')
    return ok('binary', `runs on ${process.platform}-${process.arch}, Node ${process.versions.node}`)
  } catch (error) {
    const remedy = 'Remove the package, and add a tarball that has a binary for this platform.'
    return problem('binary', (error as Error).message, remedy)
  }
}

function version(harness: string | undefined): Finding {
  if (!harness) {
    const remedy = 'Put dsh on the PATH, run this in your deployment root, or set DSH_HOME to a home that it has used.'
    return problem('harness', 'DeepSeek Harness was not found', remedy)
  }
  const found = readManifest(harness).version
  if (found === PIN) return ok('harness', `${found}, the release that Raven is tested on`)
  const remedy = `If Raven misbehaves, install @deepseek-ai/dsh@${PIN}.`
  return warning('harness', `${found} in ${harness}; Raven is tested only on ${PIN}`, remedy)
}

function deployment(home: string, harness: string | undefined, patches: string[]): Finding[] {
  const without = (preset: Finding) => [preset, ...SERVICES.map((name) => skipped(name, 'Raven mode is not mounted'))]
  const file = join(userPresetRoot(home), MODE_ID, COMPOSITION_FILE)
  if (!harness) return without(skipped('preset', 'there is no Harness to mount it'))
  // Mounting this could do the harm that it warns of.
  if (existsSync(file) && usesStockInclude(readText(file))) {
    const text = `${file} inherits through cordis:include, which erases the base preset when a row fails to mount`
    return without(problem('preset', text, 'Run `dsh-raven install --force`.'))
  }
  if (!existsSync(file) && !existsSync(webProfile(home))) {
    return without(problem('preset', `${home} has no Raven mode`, 'Check DSH_HOME, and run `dsh-raven install`.'))
  }

  let probed: Probed
  try {
    probed = probe({ harness, home, patches, preset: MODE_ID, plugin: PLUGIN })
  } catch (error) {
    const remedy = 'Mend any problem above, or else the row or file that this names.'
    return without(problem('preset', `the Harness does not start: ${(error as Error).message}`, remedy))
  }
  const mounted = preset(home, file, probed)
  if (mounted.level !== 'ok') return without(mounted)
  return [mounted, ...diagnoseServices(probed), view(home)]
}

function preset(home: string, file: string, { canMount, mountError, rows }: Probed): Finding {
  if (!canMount) return skipped('preset', 'this Harness cannot mount a mode without a session')
  const reinstall = `Correct ${file}, or replace it with \`dsh-raven install --force\`.`
  const readsFile = !presetPatchRoot(home)
  if (readsFile && !existsSync(file)) {
    if (rows.length > 0) return ok('preset', 'there is no Raven mode; a host row gives Raven to every mode')
    return problem('preset', `${home} has no Raven mode`, 'Run `dsh-raven install --with-web`.')
  }
  const remedy = readsFile ? reinstall : 'Run `dsh-raven install`, and add the rows that it prints.'
  if (mountError) return problem('preset', `Raven mode does not mount: ${mountError}`, remedy)
  if (rows.length === 0) return problem('preset', "Raven mode mounts, but no row in it gives Raven's tools", remedy)
  return ok('preset', readsFile ? `${file} mounts` : 'Raven mode mounts')
}

function view(home: string): Finding {
  const command = commandToAddView(home)
  if (!command) return ok('view', 'Raven is in the web profile, where the web UI finds its script')
  return warning('view', 'the web UI will not show Checkpoints', `Run ${command}`)
}
