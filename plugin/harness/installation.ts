// Where a Harness keeps its files, for code that runs outside it.
import { existsSync, globSync, readFileSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { homedir } from 'node:os'
import { delimiter, dirname, join, resolve } from 'node:path'

const HARNESS = '@deepseek-ai/dsh'

export function expandHome(path: string): string {
  return resolve(path.replace(/^~(?=$|[/\\])/, homedir))
}

export function harnessHome(): string {
  const configured = process.env.DSH_HOME
  return expandHome(configured?.trim() ? configured : '~/.dsh')
}

export function userPresetRoot(home: string): string {
  return join(home, '.agent-presets')
}

/** Modes belong to this profile. */
export function webProfile(home: string): string {
  return join(home, 'profiles', 'web')
}

function findPackage(name: string, from: string): string | undefined {
  const folders = createRequire(join(from, 'package.json')).resolve.paths(name) ?? []
  const found = folders.map((folder) => join(folder, name)).find((path) => existsSync(join(path, 'package.json')))
  return found && realpathSync(found)
}

/** The Harness's own package. A home links to it only after the first boot, so it may not be found. */
export function findHarness(home: string): string | undefined {
  const commands = (process.env.PATH ?? '').split(delimiter).map((folder) => resolve(folder, 'dsh'))
  const onPath = commands.filter((path) => existsSync(path)).map((path) => dirname(realpathSync(path)))
  return [join(home, 'profiles'), import.meta.dirname, process.cwd(), ...onPath]
    .map((from) => findPackage(HARNESS, from))
    .find(Boolean)
}

/** Directories of shipped presets: in the source checkout `$DSH_CHECKOUT`, then in the installed Harness. */
export function shippedPresetRoots(home: string): string[] {
  const checkout = process.env.DSH_CHECKOUT?.trim()
  const inCheckout = checkout
    ? globSync(['**/config/agent-presets', '**/*agent-presets/presets'], {
        cwd: checkout,
        exclude: (path) => /(^|[/\\])node_modules$/.test(path),
      }).map((path) => resolve(checkout, path))
    : []
  const harness = findHarness(home)
  const roster = harness && findPackage(`${HARNESS}-agent-presets`, harness)
  // They moved from the first place to the second in 0.1.2.
  const installed = [harness && join(harness, 'config', 'agent-presets'), roster && join(roster, 'presets')]
  return [...inCheckout, ...installed].filter((root): root is string => !!root && existsSync(root))
}

/**
 * From 0.1.7 a preset is a row of the profile, and `.agent-presets` is not read. This is then the directory of the
 * patch files that insert the shipped ones.
 */
export function presetPatchRoot(home: string): string | undefined {
  const harness = findHarness(home)
  const app = harness && findPackage(`${HARNESS}-web-app`, harness)
  return app && globSync('presets/*.patch.yml', { cwd: app }).length > 0 ? join(app, 'presets') : undefined
}

interface Manifest {
  version?: string
  bin?: Record<string, string>
  dsh?: { profile?: { bundles?: string[] }; bundle?: { patch?: string | string[] } }
  dshRaven?: { harnessVersion: string }
}

export function readManifest(folder: string): Manifest {
  const path = join(folder, 'package.json')
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)))
  } catch (cause) {
    throw new Error(`cannot read ${path}: ${(cause as Error).message}`, { cause })
  }
}

/** Every patch file that composes a profile of this home. */
function patchFiles(home: string): string[] {
  const profiles = globSync('profiles/*/package.json', { cwd: home }).map((path) => join(home, dirname(path)))
  const harness = findHarness(home)
  const bundled = profiles.flatMap((profile) =>
    (readManifest(profile).dsh?.profile?.bundles ?? []).flatMap((name) => {
      const bundle = (harness && findPackage(name, harness)) ?? findPackage(name, profile)
      const patch = bundle && readManifest(bundle).dsh?.bundle?.patch
      return patch ? [patch].flat().map((file) => join(bundle, file)) : []
    }),
  )
  const own = [home, ...profiles].map((folder) => join(folder, 'cordis.patch.yml'))
  return [...bundled, ...own].filter((path) => existsSync(path))
}

/**
 * Whether a patch file of this home, or `composition`, has a row with "fetch" in its module name.
 * Only a running Harness knows what a row registers, and `dsh --dump-config` writes to the home.
 */
export function composesFetchProvider(home: string, composition: string): boolean {
  const row = /^[^#\n]*\bname["']?\s*:[^#,\n]*fetch/m
  return row.test(composition) || patchFiles(home).some((path) => row.test(readFileSync(path, 'utf8')))
}
