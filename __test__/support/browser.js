// The Harness's web UI in the `chromium` on the PATH.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'
import { Session } from '../../scripts/harness/session.js'
import { PATIENCE_MS } from '../../scripts/harness/web-process.js'

const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find((path) => existsSync(path))

/** A test's `skip` option. */
export const skip = !executablePath && 'chromium is not on the PATH'

/** The browser reaches loopback and nothing else. */
const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
]

/** @param {{after(hook: () => unknown): void}} t */
export async function launch(t) {
  const browser = await chromium.launch({ executablePath, args: [...OFFLINE, '--disable-gpu'] })
  t.after(() => browser.close())
  return browser
}

/**
 * Opens the web UI past its first-run notice. `page.errors` collects what its scripts throw.
 * @param {import('playwright-core').Browser} browser
 * @param {import('../../scripts/harness/index.js').Harness} harness
 * @param {import('playwright-core').BrowserContextOptions} [options]
 */
export async function openUi(browser, harness, options) {
  await harness.rpc('workspace.create', { path: harness.workspace })
  const context = await browser.newContext({ locale: 'en-US', viewport: { width: 1200, height: 900 }, ...options })
  context.setDefaultTimeout(PATIENCE_MS / 4)
  const page = Object.assign(await context.newPage(), { errors: [] })
  page.on('pageerror', (error) => page.errors.push(error))
  await page.addLocatorHandler(page.getByRole('button', { name: /^(Continue|继续)$/ }), (button) => button.click())
  await page.goto(harness.web.url)
  return page
}

/** Shows a new session in the page, so that its next turns arrive live. */
export async function watchSession(page, harness, title) {
  const { workspace } = await harness.rpc('workspace.create', { path: harness.workspace })
  const created = await harness.rpc('session.create', { workspaceId: workspace.workspaceId, agentPreset: 'raven' })
  const session = new Session(harness, created.sessionId)
  await session.turn('Hello.', () => 'Hello. What shall we work on?')
  await session.rpc('session.rename', { title })
  await page.getByRole('treeitem', { name: title }).click()
  return session
}
