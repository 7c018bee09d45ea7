version: 1
sources: [../../../../fixtures/releases/1/hen.yaml]
targets: [cue]
