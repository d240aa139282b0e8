import assert from 'node:assert/strict'
import { globSync, readFileSync, statSync } from 'node:fs'
import { join, posix } from 'node:path'
import { test } from 'node:test'
import { platform } from '../npm/platform.js'
import { pinned, run } from '../scripts/harness/deployment.js'
import { createHome, installedPackage } from '../scripts/harness/home.js'
import { scratch } from './support/harness.js'

const home = scratch()
await createHome(home)
const root = installedPackage(home)
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'))
const manifest = readJson(root, 'package.json')
const files = globSync('**', { cwd: root, exclude: ['node_modules'] }).filter((file) =>
  statSync(join(root, file)).isFile(),
)

test('the tarball holds the binary and every entry point, and no source', () => {
  const entries = [...Object.values(manifest.exports), ...Object.values(manifest.bin), manifest.dsh.bundle.patch]
  for (const entry of [`npm/${platform}/raven.${platform}.node`, 'index.d.ts', 'LICENSE', ...entries]) {
    assert.ok(files.includes(posix.normalize(entry)), `${entry} is packed`)
  }
  const expected =
    /^(lib\/.+\.(js|d\.ts|json)|npm\/.+\.(js|json|node)|presets\/.+\.yml|index\..+|package\.json|README.*|LICENSE)$/
  assert.deepEqual(
    files.filter((file) => !expected.test(file)),
    [],
  )
})

test('installing it runs no script and fetches no other package', () => {
  for (const script of ['preinstall', 'install', 'postinstall']) assert.equal(manifest.scripts[script], undefined)
  assert.deepEqual(Object.keys(manifest.dependencies), manifest.bundleDependencies)
  for (const name of manifest.bundleDependencies) assert.ok(statSync(join(root, 'node_modules', name)).isDirectory())
  assert.equal(manifest.optionalDependencies, undefined)
  for (const peer of Object.keys(manifest.peerDependencies)) assert.ok(manifest.peerDependenciesMeta[peer].optional)
})

test('every package that it imports is a peer or is bundled', () => {
  const imported = files
    .filter((file) => file.endsWith('.js'))
    .flatMap((file) => [...readFileSync(join(root, file), 'utf8').matchAll(/^(?:import|export) .*from '([^.].*)'/gm)])
    .map((match) => match[1])
    .filter((name) => !name.startsWith('node:'))
  assert.deepEqual(
    new Set(imported),
    new Set([...Object.keys(manifest.peerDependencies), ...manifest.bundleDependencies]),
  )
})

test('the native entry works with no Harness to import', async () => {
  const program = `const { htmlToText } = await import('dsh-raven-research/native')
console.log(await htmlToText('<p>Caf&eacute;</p>'))`
  const { stdout } = await run(process.execPath, ['--input-type=module', '-e', program], {
    cwd: join(root, '..', '..'),
  })
  assert.equal(stdout.trim(), 'Café')
})

test('the Harness version that it names is the one under test', () => {
  assert.equal(manifest.dshRaven.harnessVersion, readJson(pinned, 'package.json').dependencies['@deepseek-ai/dsh'])
})
