# __main__.py adds the folders and the navigation.
site_name: fnsearch
strict: true
use_directory_urls: false
validation:
  nav:
    omitted_files: ignore
theme:
  name: material
  font: false # or it would ask another host
  features: [navigation.footer, navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-night, name: Dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/weather-sunny, name: Light mode }
extra:
  generator: false
markdown_extensions: [attr_list, md_in_html, tables, pymdownx.highlight, pymdownx.superfences]
extra_css: [assets/site.css]
extra_javascript:
  - { path: assets/main.js, type: module }
