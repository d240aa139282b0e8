import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import {
  composesFetchProvider,
  expandHome,
  harnessHome,
  presetPatchRoot,
  shippedPresetRoots,
  userPresetRoot,
  webProfile,
} from '../harness/installation.js'
import { presetPatchFile, rowsOfPresetPatch } from '../harness/preset-rows.js'
import {
  CODE_MODE_PRESETS,
  COMPOSITION_FILE,
  describeMissingPreset,
  findPreset,
  isPresetId,
  SHIPPED_PRESETS,
} from '../harness/presets.js'
import { type Command, say, warn } from './command.js'
import {
  BASE_RECORD,
  type Base,
  baseRecord,
  inheritsOnlyCode,
  liveComposition,
  MODE_ID,
  type Mode,
  metadata,
  patchEntry,
  snapshotComposition,
  usesStockInclude,
} from './composition.js'
import { EXTRAS, type Extra, fetches } from './extras.js'
import { readText, replaceDirectory, replaceFile } from './files.js'
import { commandToAddView, PACKAGE } from './modules.js'

const MAX_LISTED_LOSSES = 12

const EXTRA_FLAGS = Object.fromEntries(
  EXTRAS.map(({ flag, help }) => [flag, { type: 'boolean', value: '', help }]),
) as Record<Extra['flag'], { type: 'boolean'; value: ''; help: string }>

const FLAGS = {
  ...EXTRA_FLAGS,
  base: { type: 'string', value: '<id>', help: 'the preset that Raven mode inherits (default: ptc, then code)' },
  'base-root': { type: 'string', multiple: true, value: '<dir>', help: 'another directory of presets; repeatable' },
  snapshot: { type: 'boolean', value: '', help: 'copy the base instead of inheriting it live' },
  force: { type: 'boolean', value: '', help: 'replace an installed mode that differs' },
  'dry-run': { type: 'boolean', value: '', help: 'say what would happen, and write nothing' },
  help: { type: 'boolean', short: 'h', value: '', help: 'show this text' },
} as const

const USAGE = `Usage: dsh-raven-install-preset [options]
       dsh-raven install [options]

Adds Raven mode to DeepSeek Harness. It writes $DSH_HOME/.agent-presets/raven (DSH_HOME defaults to ~/.dsh).

${Object.entries(FLAGS)
  .map(([name, { value, help }]) => `  ${`--${name} ${value}`.padEnd(20)}${help}`)
  .join('\n')}`

type Flags = ReturnType<typeof parseFlags>
type Files = Record<string, string>

export const install: Command = {
  run(args) {
    const flags = parseFlags(args)
    if (flags.help) return console.log(USAGE)

    const asked = askedMode(flags)
    const patchRoot = presetPatchRoot(asked.home)
    if (patchRoot) return printRows(asked, patchRoot)

    const mode = withBase(asked, flags)
    const directory = join(userPresetRoot(mode.home), MODE_ID)
    const composition = flags.snapshot && mode.base ? snapshotComposition(mode, mode.base) : liveComposition(mode)
    const files = { [COMPOSITION_FILE]: composition, 'preset.yml': metadata(mode) }
    warnAboutDeployment(mode, flags)

    if (isUpToDate(directory, files)) {
      if (mode.base && !flags['dry-run']) refreshBaseRecord(join(directory, COMPOSITION_FILE), mode.base)
      return say(`${directory} is already up to date.`)
    }
    const replacing = existsSync(directory)
    const lost = replacing ? describeLosses(directory, files) : ''
    if (replacing && !flags.force) {
      throw new Error(`${describeDifference(directory, mode)}${lost}\nRun the same command with --force to replace it.`)
    }
    const what = `${directory} (${flags.snapshot ? 'a copy of' : 'inherits'} ${mode.base?.id ?? mode.ids.join(' or ')})`
    if (flags['dry-run']) return say(`dry run: would ${replacing ? 'replace' : 'install'} ${what}.${lost}`)
    try {
      replaceDirectory(directory, files)
    } catch (cause) {
      throw new Error(`cannot write ${directory}, which is unchanged: ${(cause as Error).message}`, { cause })
    }
    say(`${replacing ? 'replaced' : 'installed'} ${what}.${lost}`)
    say('Choose "Raven 研究模式" as the mode of a new session.')
    if (!mode.base) say('The Harness was not found. After its first start, check the mode with `dsh-raven doctor`.')
  },
}

function parseFlags(args: string[]) {
  try {
    return parseArgs({ args, options: FLAGS }).values
  } catch (cause) {
    const accepted = Object.keys(FLAGS).map((name) => `--${name}`)
    throw new Error(`${(cause as Error).message}\nThe options are ${accepted.join(', ')}.`, { cause })
  }
}

function askedMode(flags: Flags): Mode {
  if (flags.base === MODE_ID) throw new Error('--base cannot be Raven mode itself. Name another preset.')
  if (flags.base !== undefined && !isPresetId(flags.base)) {
    throw new Error(
      `--base takes a preset id (lower-case letters, digits and "-"), not ${JSON.stringify(flags.base)}. ` +
        'Give the directory that holds the preset with --base-root.',
    )
  }
  const home = harnessHome()
  const ids = flags.base ? [flags.base] : CODE_MODE_PRESETS
  const roots = (flags['base-root'] ?? []).map(expandHome)
  const extras = EXTRAS.filter(({ flag }) => flags[flag])
  return { home, ids, roots, extras }
}

function withBase(mode: Mode, flags: Flags): Mode {
  const { home, ids, roots } = mode
  const shipped = shippedPresetRoots(home)
  const searched = [userPresetRoot(home), ...roots, ...shipped]

  const preset = findPreset(ids, searched)
  if (preset) return { ...mode, base: { ...preset, text: readText(preset.path) } }
  // Before its first boot the Harness may be out of sight. It will find its own presets when the mode mounts.
  const unseen = shipped.length === 0
  if (unseen && !flags.snapshot && ids.every((id) => SHIPPED_PRESETS.includes(id))) return mode
  const remedy = unseen ? 'The Harness was not found either: start it once, or' : 'Check the id, or'
  throw new Error(`${describeMissingPreset(ids, searched)}\n${remedy} name the presets' directory with --base-root.`)
}

/** Only the rows go to standard output, so that they can be piped. Nothing is installed, so the command fails. */
function printRows(mode: Mode, patchRoot: string): void {
  const own = findPreset(mode.ids, [userPresetRoot(mode.home), ...mode.roots])
  const shipped = mode.ids.map((id) => ({ id, path: presetPatchFile(patchRoot, id) }))
  const preset = own ?? shipped.find(({ path }) => existsSync(path))
  const text = preset && (own ? readText(preset.path) : rowsOfPresetPatch(readText(preset.path)))
  const why = `nothing was installed: this Harness does not read ${userPresetRoot(mode.home)}.`
  if (!text) {
    const tried = shipped.map(({ path }) => path).join(' or ')
    throw new Error(`${why}\nNo base rows were found in ${tried}. Name another preset with --base.`)
  }
  console.log(patchEntry(mode, { ...preset, text }))
  throw new Error(
    `${why}\nAdd the rows above to ${join(webProfile(mode.home), 'cordis.patch.yml')}, in place of any [], and ` +
      `restart the Harness. They hold a copy of "${preset.id}", so print them again after a Harness upgrade.`,
  )
}

function warnAboutDeployment({ home, base, extras }: Mode, flags: Flags): void {
  if (base) warnAboutBase(base, flags)
  const addView = commandToAddView(home)
  if (addView) warn(`the web UI will not show Checkpoints until Raven is in its profile. To add it, run\n  ${addView}`)
  if (fetches(extras) || composesFetchProvider(home, base?.text ?? '')) return
  warn(`no web fetch provider was found in ${home}, so Raven cannot check web Sources. Add --with-web for one.`)
}

function warnAboutBase({ path, text }: Base, flags: Flags): void {
  const rows = text.replace(/^\s*#.*$/gm, '').trim()
  if (rows === '' || rows === '[]') warn(`${path} has no rows. If it came with the Harness, reinstall the Harness.`)
  if (rows.includes(PACKAGE)) warn(`${path} already has a Raven row, so the mode will mount Raven twice.`)
  if (flags.snapshot && /\bname: *["']?\.|\bbaseUrl\b/.test(rows)) {
    warn(`${path} refers to files beside it, which a snapshot does not copy. Leave out --snapshot to keep them.`)
  }
}

function installedText(directory: string, name: string): string {
  const path = join(directory, name)
  return existsSync(path) ? readText(path) : ''
}

function comparable(text: string): string {
  return text.replace(BASE_RECORD, '').trimEnd()
}

function isUpToDate(directory: string, files: Files): boolean {
  return Object.entries(files).every(([name, text]) => comparable(installedText(directory, name)) === comparable(text))
}

function refreshBaseRecord(path: string, base: Base): void {
  if (readText(path).includes(baseRecord(base))) return
  const saved = readFileSync(path, 'utf8')
  const record = saved.includes('\r\n') ? baseRecord(base).replaceAll('\n', '\r\n') : baseRecord(base)
  replaceFile(
    path,
    saved.replace(BASE_RECORD, () => record),
  )
}

function describeDifference(directory: string, { base }: Mode): string {
  const installed = installedText(directory, COMPOSITION_FILE)
  if (base?.id === 'ptc' && inheritsOnlyCode(installed)) {
    return `${directory} is a legacy install: it inherits "code", which this Harness has replaced with "ptc".`
  }
  if (usesStockInclude(installed)) {
    return `${directory} inherits through cordis:include, which erases the base preset when a row fails to mount.`
  }
  const stale = base && /^# GENERATED.* --snapshot$/m.test(installed) && !installed.includes(baseRecord(base))
  if (stale) return `${directory} is a snapshot, and differs from its base ${base.path}.`
  return `${directory} differs from what this command would install.`
}

/** The settings and files that replacing the directory removes, as a paragraph; empty if there are none. */
function describeLosses(directory: string, files: Files): string {
  const lines = Object.entries(files).flatMap(([name, text]) => {
    const kept = new Set(text.split('\n').map((line) => line.trim()))
    const installed = installedText(directory, name)
      .split('\n')
      .map((line) => line.trim())
    return installed.filter((line) => !line.startsWith('#') && !kept.has(line)).map((line) => `${name}: ${line}`)
  })
  const losses = [...readdirSync(directory).filter((name) => !Object.hasOwn(files, name)), ...lines]
  const listed = losses.slice(0, MAX_LISTED_LOSSES)
  if (losses.length > listed.length) listed.push(`and ${losses.length - listed.length} more`)
  return listed.length > 0 ? `\nReplacing it removes:${listed.map((loss) => `\n  ${loss}`).join('')}` : ''
}
