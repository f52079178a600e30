install_subdir('examples', install_dir: data_dir)
