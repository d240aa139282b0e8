// Harness homes with Raven's tarball installed in them.
import { cpSync, globSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import {
  cache,
  checkout,
  dshScript,
  ensureDeployment,
  fingerprint,
  harnessPackage,
  makeOnce,
  run,
} from './deployment.js'

const manifest = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'))

/** Changes whenever a file that would be packed does. */
function buildFingerprint() {
  const patterns = ['package.json', 'README*', ...manifest.files.flatMap((entry) => [entry, `${entry}/**`])]
  const files = globSync(patterns, { cwd: checkout }).sort()
  return fingerprint(files.map((file) => `${file} ${statSync(join(checkout, file)).mtimeMs}`))
}

/** The tarball of whatever build is present, packed once for each build. */
export async function tarball() {
  const directory = join(cache, 'tarball')
  const key = buildFingerprint()
  await makeOnce(directory, key, async () => {
    if (globSync(['lib/cli/settings.json', 'npm/*/*.node'], { cwd: checkout }).length < 2) {
      throw new Error('There is no build to pack. Run `npm run build -- --debug` first.')
    }
    // pnpm keeps the old bytes of a tarball whose path it has seen, so each build gets its own.
    await run('npm', ['pack', '--ignore-scripts', '--pack-destination', directory], { cwd: checkout })
    renameSync(join(directory, `${manifest.name}-${manifest.version}.tgz`), join(directory, `${key.slice(0, 12)}.tgz`))
  })
  return join(directory, `${key.slice(0, 12)}.tgz`)
}

/** Runs `dsh plugin --profile web <args>` on a home. @param {string} home @param {string[]} args */
export async function dshPlugin(home, ...args) {
  await ensureDeployment()
  return run(process.execPath, [dshScript(), 'plugin', '--profile', 'web', ...args], { env: { DSH_HOME: home } })
}

/** A never-booted home with the tarball added and no mode installed. Copy it; do not change it. */
export async function preparedHome() {
  const home = join(cache, 'prepared')
  const [packed] = await Promise.all([tarball(), ensureDeployment()])
  await makeOnce(home, packed, () => dshPlugin(home, 'add', packed))
  return home
}

/** Makes `home` a copy of the prepared one. @param {string} home */
export async function createHome(home) {
  cpSync(await preparedHome(), home, { recursive: true, verbatimSymlinks: true })
}

/** Where `dsh plugin add` put the package. @param {string} home */
export const installedPackage = (home) => join(home, 'profiles', 'web', 'node_modules', manifest.name)

/** @param {string} home */
export const presetFile = (home) => join(home, '.agent-presets', 'raven', 'agent.cordis.yml')

/**
 * Runs the home's own copy of `dsh-raven-install-preset`.
 * @param {string} home
 * @param {string[]} [flags]
 * @param {Parameters<typeof run>[2]} [options]
 */
export function installPreset(home, flags = [], options = {}) {
  const script = join(installedPackage(home), manifest.bin['dsh-raven-install-preset'])
  return run(process.execPath, [script, ...flags], { cwd: home, ...options, env: { DSH_HOME: home, ...options.env } })
}

/** Turns on `web_fetch` in the installed mode, as its comments tell a user to. @param {string} home */
export function enableWebFetch(home) {
  const text = readFileSync(presetFile(home), 'utf8')
  writeFileSync(presetFile(home), text.replace('# patches:', 'patches:').replace(/^( +fetch:) false$/m, '$1 true'))
}

/**
 * Rewrites the installed mode. `edit` changes the rows in place, and also gets Raven's own row.
 * @param {string} home
 * @param {(rows: object[], raven: {config: object}) => void} edit
 */
export function editPreset(home, edit) {
  const require = createRequire(dshScript())
  const yaml = require('js-yaml')
  const schema = require('@deepseek-ai/cordis-plugin-include').entryListSchema
  const rows = yaml.load(readFileSync(presetFile(home), 'utf8'), { schema })
  const everyRow = rows.flatMap((row) => (row.group ? row.config : row))
  edit(
    rows,
    everyRow.find(({ id }) => id === 'raven-research'),
  )
  writeFileSync(presetFile(home), yaml.dump(rows, { schema }))
}

/** The host row of the Harness's own HTTP fetch provider. @param {object} [config] */
export function httpFetchRow(config = {}) {
  const name = pathToFileURL(join(harnessPackage('dsh-web-fetch-http'), 'lib', 'index.js')).href
  return { id: 'web-fetch-http', name, config }
}
