// The real Harness with Raven installed from its tarball. Only the model, the search backend and the pages are scripted.
import { globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { createHome, editPreset, enableWebFetch, httpFetchRow, installPreset } from './home.js'
import { startModel } from './model.js'
import { startFixtures, startPages } from './pages.js'
import { startSearch } from './search.js'
import { Session } from './session.js'
import { WebProcess } from './web-process.js'

/**
 * @typedef {object} Options
 * @property {string} [base] The preset to inherit: `standard` (the default) calls tools directly, `code` is code mode.
 * @property {string[]} [flags] More installer flags.
 * @property {object} [config] Raven row config. `sourceNetworkPolicy` starts as `unrestricted`, since pages are on loopback.
 * @property {Parameters<typeof editPreset>[1]} [preset] Edits the mode's rows before the boot.
 * @property {'http' | 'fixture' | 'none'} [fetch] The provider: the real one (for `pages`), or the one for `fixtures`.
 * @property {object} [fetchConfig] Config of the real provider, such as `maxBodyChars`.
 * @property {object[]} [patch] More host patch entries: `{insert: [rows]}` or `{id, config}`.
 * @property {Record<string, string>} [files] Files to write, by path in the web profile. A host row names one as `./x.js`.
 * @property {Record<string, string>} [plugins] Sources of ES module plugins to mount in Raven mode, by row id.
 * @property {Record<string, string>} [env] More environment variables for the Harness.
 * @property {string} [home] A home that is already set up, to boot as it is: the first four options and `plugins` are unused.
 * @property {string} [root] A deployment root to boot instead of the pinned one.
 */

export class Harness {
  /** @type {WebProcess | undefined} */
  web
  #directory
  #options

  /**
   * Sets up a home and a workspace in `directory`, and boots. Call `close` when done.
   * @param {string} directory
   * @param {Options} [options]
   */
  static async start(directory, options = {}) {
    const servers = await Promise.all([startModel(), startSearch(), startPages(), startFixtures()])
    const harness = new Harness(directory, options, servers)
    try {
      if (!options.home) await harness.#install()
      harness.#writeHostFiles()
      await harness.#boot()
      return harness
    } catch (error) {
      await harness.close()
      throw error
    }
  }

  /** @param {string} directory @param {Options} options */
  constructor(directory, options, [model, search, pages, fixtures]) {
    this.#directory = directory
    this.#options = options
    this.home = options.home ?? join(directory, 'home')
    /** The working directory of sessions. */
    this.workspace = join(directory, 'workspace')
    /** @type {Awaited<ReturnType<typeof startModel>>} */
    this.model = model
    /** @type {Awaited<ReturnType<typeof startSearch>>} */
    this.search = search
    /** @type {Awaited<ReturnType<typeof startPages>>} */
    this.pages = pages
    /** @type {Awaited<ReturnType<typeof startFixtures>>} */
    this.fixtures = fixtures
  }

  /** @param {string} method @param {object} [payload] */
  rpc(method, payload) {
    return this.web.rpc(method, payload)
  }

  /** A new session, in Raven mode unless another preset is named. It stays usable across restarts. */
  async session({ preset = 'raven', cwd = this.workspace } = {}) {
    return new Session(this, (await this.rpc('session.create', { cwd, agentPreset: preset })).sessionId)
  }

  /** Edits the mode's rows; sessions created afterwards get the change. @param {Options['preset']} edit */
  editPreset(edit) {
    editPreset(this.home, edit)
  }

  /** The path of a session's log, which is plain JSONL. @param {{id: string}} session */
  logFile({ id }) {
    return join(this.home, globSync(`sessions/*/${id}/session.jsonl`, { cwd: this.home })[0])
  }

  /**
   * Ends the process and boots again on the same home.
   * @param {'SIGTERM' | 'SIGKILL'} [signal]
   * @param {() => unknown} [whileDown] Runs in between, for instance to change a log.
   */
  async restart(signal, whileDown) {
    await this.web.stop(signal)
    await whileDown?.()
    await this.#boot()
  }

  /** @param {'SIGTERM' | 'SIGKILL'} [signal] */
  async close(signal) {
    await this.web?.stop(signal)
    for (const server of [this.model, this.search, this.pages, this.fixtures]) server.close()
  }

  async #install() {
    const { base = 'standard', flags = [], config, preset, plugins = {}, fetch } = this.#options
    await createHome(this.home)
    await installPreset(this.home, ['--base', base, ...flags])
    if (fetch !== 'none') enableWebFetch(this.home)
    this.editPreset((rows, raven) => {
      Object.assign(raven.config, { sourceNetworkPolicy: 'unrestricted' }, config)
      for (const [id, source] of Object.entries(plugins)) {
        rows.push({ id, name: this.#writeProfileFile(`${id}.mjs`, source) })
      }
      preset?.(rows, raven)
    })
  }

  /** In the profile, a plugin file can import the Harness's packages and Raven's. */
  #writeProfileFile(name, text) {
    const path = join(this.home, 'profiles', 'web', name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, text)
    return path
  }

  #fetchRows() {
    const { fetch = 'http', fetchConfig } = this.#options
    if (fetch === 'none') return []
    if (fetch === 'http') return [httpFetchRow(fetchConfig)]
    this.#writeProfileFile('fixture-fetch.mjs', readFileSync(join(import.meta.dirname, 'fixture-fetch.js')))
    return [{ id: 'fixture-fetch', name: './fixture-fetch.mjs', config: { origin: this.fixtures.origin } }]
  }

  #writeHostFiles() {
    const { files = {}, patch = [] } = this.#options
    for (const folder of [this.workspace, join(this.#directory, 'tmp')]) mkdirSync(folder, { recursive: true })
    for (const [name, text] of Object.entries(files)) this.#writeProfileFile(name, text)
    const plainLogs = {
      id: 'session-persistence-jsonl',
      config: { root: join(this.home, 'sessions'), compression: 'none' },
    }
    const entries = [plainLogs, { insert: this.#fetchRows() }, ...patch]
    writeFileSync(join(this.#directory, 'patch.yml'), JSON.stringify(entries))
  }

  async #boot() {
    this.web = await WebProcess.start({
      root: this.#options.root,
      cwd: this.workspace,
      args: ['--patch', join(this.#directory, 'patch.yml'), '--no-open', '--port', '0'],
      env: {
        DSH_HOME: this.home,
        // The user's own skills and instructions stay out, and spill files go with the directory.
        HOME: this.#directory,
        TMPDIR: join(this.#directory, 'tmp'),
        DEEPSEEK_API_KEY: 'scripted',
        DEEPSEEK_BASE_URL: this.model.origin,
        DEEPSEEK_SEARCH_BASE_URL: this.search.origin,
        NO_PROXY: '*',
        ...this.#options.env,
      },
    })
  }
}
