"""`completion`."""

import click

from deadreckon.cli.terminal.usage import COMPLETING, Command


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
    from deadreckon.cli.terminal.shells import SHELLS

    click.echo(SHELLS[shell](ctx.find_root().command, {}, "deadreckon", COMPLETING).source())
