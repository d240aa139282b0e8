# Gives raven_task, raven_workspace and their prompt to every mode, and to headless runs.
# Any key of docs/configuration.md can go in the config. These two are safer than their defaults.
- insert:
    - id: raven-research
      name: dsh-raven-research
      config:
        role: agent
        sourceNetworkPolicy: public-only
        sourceCheckTimeoutMs: 20000
