custom_judge: grader.py
test_cases:
{% for name in test_names %}
- in: tests/{{ name }}.in
  points: {{ points }}
{% endfor %}
