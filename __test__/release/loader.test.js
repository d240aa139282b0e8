import assert from 'node:assert/strict'
import { cpSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { platform } from '../../npm/platform.js'
import { binaryOf, checkout, PLATFORMS } from '../../scripts/release/platforms.js'
import { scratch } from '../support/harness.js'

const other = Object.keys(PLATFORMS).find((name) => name !== platform)
const REMEDY = /run `npm ci && npm pack` in a checkout on this machine \(it needs cargo\), and install that tarball\.$/

/** The error from importing a copy of the package that has these files and no binary. */
async function failure(files, manifest = {}) {
  const root = join(scratch(), '包 #1')
  for (const file of ['index.js', 'npm/load.js', 'npm/platform.js']) cpSync(join(checkout, file), join(root, file))
  const all = { 'package.json': JSON.stringify({ type: 'module', ...manifest }), ...files }
  for (const [file, text] of Object.entries(all)) {
    mkdirSync(dirname(join(root, file)), { recursive: true })
    writeFileSync(join(root, file), text)
  }
  const error = await import(pathToFileURL(join(root, 'index.js'))).then(assert.fail, (error) => error)
  assert.ok(error.message.startsWith(`dsh-raven-research cannot load its native addon for ${platform}: `), error.stack)
  assert.ok(error.cause instanceof Error)
  return error.message
}

test('with no binary, the message names the platform and how to build one', async () => {
  const message = await failure({})
  assert.match(message, /this copy has no binary inside/)
  assert.match(message, REMEDY)
})

test('a tarball made for another platform says which', async () => {
  const message = await failure({ [binaryOf(other, '')]: '', [`npm/${platform}/package.json`]: '{}' })
  assert.ok(message.includes(`this copy has binaries only for ${other}.`), message)
  assert.match(message, REMEDY)
})

test("a damaged binary gives the system's reason, and says to install again", async () => {
  const message = await failure({ [binaryOf(platform, '')]: 'Not a library. '.repeat(20) })
  assert.match(message, /the system refused the binary \(.+\)\. Remove dsh-raven-research and add it again\./)
  assert.match(message, REMEDY)
})

test('a declared subpackage that was not installed is named', async () => {
  const names = [other, platform].map((name) => `@acme/dsh-raven-research-${name}`)
  const message = await failure({}, { optionalDependencies: Object.fromEntries(names.map((name) => [name, '1.0.0'])) })
  assert.ok(message.includes(`${names[1]} is not installed.`), message)
  assert.match(message, /optional dependencies on/)
})

test('a package that the manifest does not declare is never loaded', async () => {
  const message = await failure({ [`node_modules/dsh-raven-research-${platform}/index.js`]: '' })
  assert.match(message, /no binary inside/)
})
