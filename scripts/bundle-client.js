// Bundles plugin/client into the one classic script that the Harness's web UI loads.
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'rolldown'

const root = join(import.meta.dirname, '..')
const { name } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))

/** The licences of the libraries in the bundle, which ask to travel with their code. @param {string[]} modules */
function notices(modules) {
  const folders = new Set(modules.flatMap((id) => /^.*node_modules[\\/][^\\/]+/.exec(id) ?? []))
  const licences = [...folders].flatMap((cwd) => globSync('LICENSE*', { cwd }).map((file) => join(cwd, file)))
  return licences.map((file) => `/*! ${file.split(/[\\/]/).at(-2)}\n${readFileSync(file, 'utf8')}*/`).join('\n')
}

export function bundleClient() {
  return build({
    cwd: root,
    input: 'plugin/client/index.tsx',
    platform: 'browser',
    // The Harness serves these, and hooks work only with its copy.
    external: ['react', 'react/jsx-runtime'],
    moduleTypes: { '.css': 'text' },
    output: {
      file: 'lib/client.js',
      format: 'cjs',
      minify: true,
      postBanner: `window.__ModuleLoader__.load({ id: '${name}', factory(require) { const exports = {};`,
      postFooter: ({ moduleIds }) => `return exports } })\n${notices(moduleIds)}`,
    },
  })
}
