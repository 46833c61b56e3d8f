- id: symbounds
  name: symbounds
  description: Check the bounds in TeX, Markdown and notebook files
  entry: symbounds check
  language: python
  files: '(?i)\.(tex|ltx|latex|md|markdown|mdx|qmd|rmd|ipynb)$'
  # One run, so that a chapter and the document that includes it are not both reported.
  require_serial: true
