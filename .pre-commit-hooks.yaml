- id: crdbind-validate
  name: crdbind validate
  description: Check Kubernetes manifests as the API server would, with no cluster.
  language: golang
  entry: crdbind validate
  # The arguments name the folders. A change to a CRD can break a manifest that the commit does not touch.
  args: [.]
  pass_filenames: false
  files: '(?i)(\.(ya?ml|json)|crdbind\.lock)$'
