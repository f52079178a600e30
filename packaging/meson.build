manuals = get_option('editor') ? ['dejeweled-cli.1', 'dejeweled.1'] : ['dejeweled-cli.1']
install_man(manuals)

# Bash loads a command's completion from the file of its name.
completions = get_option('datadir') / 'bash-completion/completions'
foreach manual : manuals
  install_data('completion.bash', rename: manual.split('.')[0], install_dir: completions)
endforeach
