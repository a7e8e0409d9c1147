"""The help is the command reference, so it must be complete, and in step with the code."""

import re

import click
import pytest

from storyseg.cli import cli
from storyseg.cli.bench import KERNELS
from storyseg.writing.edl import FRAME_RATES
from storyseg.writing.formats import FORMATS


def help_of(command, option):
    return next(each.help for each in cli.commands[command].params if option in each.opts)


@pytest.mark.parametrize("command", ["segment", "export"])
def test_the_help_lists_exactly_the_output_formats(command):
    assert f": {', '.join(FORMATS)}. " in help_of(command, "--format")
    with_media = [name for name, format in FORMATS.items() if format.takes_media]
    assert f"formats {', '.join(with_media)}. " in help_of(command, "--media")


def test_the_help_lists_the_frame_rates_and_the_kernels():
    assert set(re.findall(r"\d+(?:\.\d+)?", help_of("segment", "--fps"))) == set(FRAME_RATES)
    assert all(f"`{name}`" in cli.commands["bench"].help for name in KERNELS)


@pytest.mark.parametrize("command", cli.commands.values(), ids=cli.commands)
def test_every_argument_and_option_is_explained_with_its_default(command):
    for parameter in command.params:
        if isinstance(parameter, click.Argument):
            assert re.search("[A-Z_]+", parameter.human_readable_name)[0] in command.help
            continue
        assert parameter.help, parameter.name
        if type(parameter.default) in (int, float):
            assert f" {parameter.default:g} by default" in parameter.help
