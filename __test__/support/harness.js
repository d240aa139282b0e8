// What a test needs to drive the real Harness. Build first: `npm run build -- --debug`.
//
//   const harness = await boot(t, { base: 'code' })
//   const url = harness.pages.add('/report', '<p>Boardings rose 18%.</p>')
//   const session = await harness.session()
//   const { value, text, isError } = await session.call('raven_task', { action: 'status' })
//   await session.turn('Go on.', async (model) => { await model.call('web_fetch', { url }) })
//
// The options are in scripts/harness/index.js, and a session's methods in scripts/harness/session.js.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Harness } from '../../scripts/harness/index.js'

export { never, until } from '../../scripts/harness/loopback.js'
export { startPages } from '../../scripts/harness/pages.js'

const directories = []

// At exit, since a test's hooks would run before those that stop the processes inside.
process.once('exit', () => {
  for (const directory of directories) rmSync(directory, { recursive: true, force: true, maxRetries: 3 })
})

/** An empty directory outside the checkout, so that nothing in it can resolve the checkout's packages. */
export function scratch() {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), 'raven-test-')))
  directories.push(directory)
  return directory
}

/**
 * Boots a Harness that ends with the test. To share one in a file, pass `{ after }` from node:test at the top level.
 * @param {{after(hook: () => unknown): void}} t
 * @param {import('../../scripts/harness/index.js').Options} [options]
 */
export async function boot(t, options) {
  const harness = await Harness.start(scratch(), options)
  t.after(() => harness.close('SIGKILL'))
  return harness
}
