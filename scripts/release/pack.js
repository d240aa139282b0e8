// `npm run release:pack -- [--out dir] [platform...]`: the one tarball, with a release binary for every platform inside.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { binaryProblems } from './binaries.js'
import { main, pack, refuseIfAny } from './command.js'
import { manifestProblems } from './manifests.js'
import { assertPlatform, checkout, PLATFORMS } from './platforms.js'

await main({ out: { type: 'string', default: '.' } }, ({ out }, names) => {
  for (const name of names) assertPlatform(name)
  const isBuilt = existsSync(join(checkout, 'lib/cli/settings.json'))
  refuseIfAny('Nothing was packed:', [
    ...(isBuilt ? [] : ['lib/ is not built. Run `npm run build -- --debug`, and then build the binaries.']),
    ...manifestProblems(checkout),
    ...binaryProblems(checkout, names.length > 0 ? names : Object.keys(PLATFORMS)),
  ])
  console.log(pack(checkout, out).path)
})
