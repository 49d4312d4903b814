# Everything that the build needs, for people without root. See docs/install.md.
name: shadowlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx >=16
  - binutils
  - cmake >=4.4
  - ninja
  - ccache
  - pkg-config
  - git # CMake fetches md4c, which conda-forge lacks.
  - qt6-main >=6.12
  - glm >=1.0.3
  - assimp >=6.0.5
  - embree >=4.4.1
  - meshoptimizer >=1.0.1
  - draco >=1.5.7
  - epoxy >=1.5.10
  - libzip >=1.12.1
  - pugixml >=1.13
  - libegl-devel
  - libgl-devel
  - libopengl-devel
