"""`completion`."""

import click

from deadreckon.cli.terminal.usage import Command


@click.command(cls=Command)
@click.argument("shell", type=click.Choice(("bash", "zsh", "fish"), False), metavar="bash|zsh|fish")
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script with which a shell completes these commands on Tab.

    Save it once, as below, and open a new terminal. In zsh, it must come after compinit.

    \b
    Example:
      deadreckon completion bash >> ~/.bashrc
      deadreckon completion zsh >> ~/.zshrc
      deadreckon completion fish > ~/.config/fish/completions/deadreckon.fish
    """
    from click.shell_completion import get_completion_class

    kind = get_completion_class(shell)
    assert kind is not None
    script = kind(ctx.find_root().command, {}, "deadreckon", "_DEADRECKON_COMPLETE").source()
    # Click's script for fish would cut a word, or its meaning, at its first comma.
    click.echo(script.replace('string split ","', 'string split --max 1 ","'))
