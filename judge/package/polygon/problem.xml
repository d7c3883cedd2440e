<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem revision="1" short-name="chomp-spy">
    <names>
{% for language in statements %}
        <name language="{{ language.name }}" value="{{ language.title }}"/>
{% endfor %}
    </names>
    <statements>
{% for language in statements %}
        <statement charset="UTF-8" language="{{ language.name }}" mathjax="true" path="statements/{{ language.name }}/problem.tex" type="application/x-tex"/>
        <statement charset="UTF-8" language="{{ language.name }}" mathjax="true" path="statements/.html/{{ language.name }}/problem.html" type="text/html"/>
{% endfor %}
    </statements>
    <judging input-file="" output-file="" run-count="2">
        <testset name="tests">
            <time-limit>{{ milliseconds }}</time-limit>
            <memory-limit>{{ memory_bytes }}</memory-limit>
            <test-count>{{ tests }}</test-count>
            <input-path-pattern>tests/%02d</input-path-pattern>
            <answer-path-pattern>tests/%02d.a</answer-path-pattern>
            <tests>
{% for name in test_names %}
                <test method="manual" points="{{ points }}.0"/>
{% endfor %}
            </tests>
        </testset>
    </judging>
    <files>
        <resources>
            <file path="files/testlib.h" type="h.g++"/>
        </resources>
        <executables>
{% for program in programs %}
            <executable>
                <source path="files/{{ program }}.cpp" type="{{ cpp }}"/>
            </executable>
{% endfor %}
        </executables>
    </files>
    <assets>
        <checker type="testlib">
            <source path="files/check.cpp" type="{{ cpp }}"/>
            <copy path="check.cpp"/>
        </checker>
        <interactor>
            <source path="files/interactor.cpp" type="{{ cpp }}"/>
            <runs>
                <run>1</run>
                <run>2</run>
            </runs>
        </interactor>
        <validators>
            <validator>
                <source path="files/validator.cpp" type="{{ cpp }}"/>
            </validator>
        </validators>
        <solutions>
{% for solution in solutions %}
            <solution tag="{{ solution.tag }}">
                <source path="solutions/{{ solution.name }}" type="{{ solution.kind }}"/>
            </solution>
{% endfor %}
        </solutions>
    </assets>
    <properties>
        <property name="tests-wellformed" value="true"/>
    </properties>
    <materials>
{% for name in materials %}
        <material path="materials/{{ name }}" publish="with-statement"/>
{% endfor %}
    </materials>
    <tags>
        <tag value="games"/>
        <tag value="interactive"/>
        <tag value="run-twice"/>
    </tags>
</problem>
