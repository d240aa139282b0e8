#!/usr/bin/env node
import { main } from './command.js'
import { verify } from './verify.js'

await main(verify.run)
