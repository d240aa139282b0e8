#!/usr/bin/env node
import { main } from './command.js'
import { install } from './install.js'

await main(install.run)
