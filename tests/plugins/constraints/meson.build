foreach name : ['basic-parts', 'machine-parts', 'drives']
  test(
    name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: test_support),
    kwargs: test_options,
  )
endforeach

# The rope and the piston use the rod's kernel, and the motor uses the door's.
foreach source, kernels : {
  'rod.c': '&distance_kernel',
  'pin.c': '&off_line_kernel,&on_line_kernel',
  'door.c': '&angle_kernel,&dot_kernel',
  'slider.c': '&track_kernel',
  'pulley.c': '&spans_kernel',
  'gear.c': '&gear_kernel',
  'balloon.c': '&area_kernel',
  '../kits/jewels/setting.h': '&line_setting_kernel,&disc_setting_kernel',
}
  name = import('fs').stem(source) + '-gradients'
  test(
    name,
    executable(
      'test-' + name,
      'test-gradients.c',
      c_args: ['-DPLUGIN_SOURCE="@0@"'.format(source), '-DKERNELS=' + kernels],
      include_directories: constraint_includes,
      link_with: part_common,
      dependencies: test_support,
    ),
    kwargs: test_options,
  )
endforeach
