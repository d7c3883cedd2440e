{% if pass_or_fail %}
problem_format_version: 2025-09
# One string, since DOMjudge reads no list here.
type: pass-fail interactive multi-pass
{% else %}
problem_format_version: 2023-07-draft
type: [scoring, interactive, multi-pass]
{% endif %}
name:
{% for language in statements %}
  {{ language.code }}: {{ language.title }}
{% endfor %}
uuid: {{ uuid }}
source: Russian national olympiad in informatics (ROI) 2021
license: permission
rights_owner: The chomp-spy project
limits:
  time_limit: {{ seconds }}
{% if has_fraction_of_a_second %}
  time_resolution: {{ seconds }}
{% endif %}
  memory: {{ memory_mib }}
  output: {{ output_mib }}
  validation_passes: 2
