name: course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.15
{% for requirement in requirements %}
  - {{ requirement }}
{% endfor %}
