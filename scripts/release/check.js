// `npm run release:check -- [--tag v1.2.3]`: refuses a release whose Harness pin or versions are wrong.
import { main, refuseIfAny } from './command.js'
import { manifestProblems } from './manifests.js'
import { checkout } from './platforms.js'

await main({ tag: { type: 'string' } }, ({ tag }) => {
  refuseIfAny('This cannot be released:', manifestProblems(checkout, tag))
  console.log('The Harness pin and the versions agree.')
})
