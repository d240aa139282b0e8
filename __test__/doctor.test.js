// `dsh-raven doctor`, run from the tarball on homes of the real Harness.
import assert from 'node:assert/strict'
import { existsSync, globSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, test } from 'node:test'
import { diagnoseServices } from '../lib/cli/diagnosis.js'
import { deployment, run } from '../scripts/harness/deployment.js'
import { createHome, editPreset, installedPackage, installPreset, presetFile } from '../scripts/harness/home.js'
import { serve } from '../scripts/harness/loopback.js'
import { scratch } from './support/harness.js'
import { laterDeployment } from './support/later-deployment.js'
import { writePreset } from './support/presets.js'

const requests = []
const endpoint = await serve((request, response) => response.end(String(requests.push(request.url))))
after(() => endpoint.close())

async function newHome(flags) {
  const home = join(scratch(), '我的 home')
  await createHome(home)
  if (flags) await installPreset(home, flags)
  return home
}

function doctor(home, { args = [], cwd = deployment, env } = {}) {
  const urls = { DEEPSEEK_BASE_URL: endpoint.origin, DEEPSEEK_SEARCH_BASE_URL: endpoint.origin }
  return run(process.execPath, [join(installedPackage(home), 'lib/cli/dsh-raven.js'), 'doctor', ...args], {
    cwd,
    check: false,
    env: { ...urls, PATH: '', HOME: scratch(), DSH_HOME: home, DEEPSEEK_API_KEY: 'scripted', ...env },
  })
}

function assertFound({ status, stdout }, expectedStatus, ...patterns) {
  for (const pattern of patterns) assert.match(stdout, pattern)
  assert.equal(status, expectedStatus, stdout)
}

test('a sound install passes before its first boot, with no session and no request', async () => {
  const home = await newHome(['--with-web', '--with-squeeze', '--with-ledger'])
  editPreset(home, (_, raven) => Object.assign(raven.config, { draftRoutes: ['deepseek-official/any'] }))
  const { status, stdout } = await doctor(home, { args: ['--json'] })
  assert.deepEqual(
    JSON.parse(stdout).map(({ level, subject }) => `${level} ${subject}`),
    ['binary', 'harness', 'preset', 'fetch', 'search', 'drafts', 'view'].map((subject) => `ok ${subject}`),
    stdout,
  )
  assert.match(stdout, /served by raven/)
  assert.equal(status, 0)
  assert.deepEqual([requests, globSync('sessions/**/*.jsonl*', { cwd: home })], [[], []])
})

test('a missing provider, key or route has its remedy, and saved settings count', async () => {
  const home = await newHome([])
  writeFileSync(join(home, 'settings.yaml'), 'raven-research:\n  draftRoutes: [nowhere/m, deepseek-official/m]\n')
  const patch = join(home, 'card.yml')
  writeFileSync(patch, '- {id: raven-web-ui, config: {role: host}}')
  assertFound(
    await doctor(home, { args: ['--patch', patch], env: { DEEPSEEK_API_KEY: undefined } }),
    1,
    /^problem +fetch +no usable web fetch provider.*\n +Remedy: .*--with-web/m,
    /^problem +search +deepseek-official has no key\n +Remedy: Set DEEPSEEK_API_KEY/m,
    /^problem +drafts +nowhere\/m .*\n +Remedy: .*providers are: deepseek-official/m,
    /^problem +drafts +deepseek-official\/m has no key/m,
  )
})

test('a mode that is missing, does not mount or could erase its base is a problem', async () => {
  const home = await newHome()
  assertFound(await doctor(home), 1, /^problem +preset .* has no Raven mode\n +Remedy: .*install/m, /^skipped +fetch/m)

  await installPreset(home)
  editPreset(home, (_, raven) => Object.assign(raven.config, { guidance: 'loud' }))
  assertFound(await doctor(home), 1, /^problem +preset +Raven mode does not mount: .*guidance.*Remedy: Correct/ms)

  const base = writePreset(scratch(), 'base', '- name: no-such-plugin\n')
  writeFileSync(presetFile(home), `- {name: 'cordis:include', config: {path: ${JSON.stringify(base)}}}`)
  assertFound(await doctor(home), 1, /^problem +preset .*cordis:include.*\n +Remedy: .*--force/m)
  assert.equal(readFileSync(base, 'utf8'), '- name: no-such-plugin\n')
})

test('it runs when the binary does not load, and so does the Harness', async () => {
  const home = await newHome([])
  for (const binary of globSync('npm/*/*.node', { cwd: installedPackage(home) })) {
    rmSync(join(installedPackage(home), binary))
  }
  assertFound(
    await doctor(home),
    1,
    new RegExp(`^problem +binary .*${process.platform}-${process.arch}`, 'm'),
    /^ok +harness +0\.1\.0-rc\.8/m,
    /^problem +preset +(?!the Harness does not start).*native addon/ms,
  )
})

test('no Harness, another release, a wrong home and a wrong option are each named', async () => {
  const home = await newHome([])
  assertFound(await doctor(home, { cwd: home }), 1, /^problem +harness .*not found\n +Remedy/m, /^skipped +preset/m)
  assertFound(
    await doctor(home, { cwd: laterDeployment() }),
    1,
    /^warning +harness +0\.1\.7 .*only on 0\.1\.0-rc\.8\n +Remedy/m,
  )
  const elsewhere = scratch()
  assertFound(await doctor(home, { env: { DSH_HOME: elsewhere } }), 1, /has no Raven mode\n +Remedy: Check DSH_HOME/)
  assert.deepEqual([readdirSync(elsewhere), existsSync(join(home, 'profiles', 'node_modules'))], [[], false])
  assert.match((await doctor(home, { args: ['--patch', 'no.yml'] })).stderr, /--patch names "no.yml"/)
})

test('each state of the providers has its own finding', () => {
  const sound = { rows: [{}], fetch: { usable: ['raven'] }, search: { usable: ['mine'] }, missingKeys: { search: 'K' } }
  for (const [change, expected] of [
    [{}, /^ok search served by mine/m],
    [{ fetch: { usable: ['http'] } }, /^warning fetch .*no PDF.*fetchProvider .* raven/m],
    [{ fetch: { usable: ['a', 'b'], problem: 'two' } }, /^problem fetch two.*fetchProvider .* a or b/m],
    [{ fetch: { usable: [], selected: 'gone', problem: 'gone' } }, /^problem fetch .*Remove fetchProvider/m],
    [{ search: { usable: [], problem: 'none' } }, /^problem search none .*sourceDiscovery/m],
    [{ rows: [{ sourceDiscovery: 'disabled' }], search: { usable: [], problem: 'none' } }, /^ok search turned off/m],
    [{ rows: [{ sourceVerification: 'structural-only' }] }, /^warning fetch .*remote/m],
    [{ rows: [{ draftRoutes: ['a/b'] }] }, /^skipped drafts/m],
  ]) {
    const lines = diagnoseServices({ ...sound, ...change }).map((finding) => Object.values(finding).join(' '))
    assert.match(lines.join('\n'), expected)
  }
})
