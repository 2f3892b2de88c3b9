<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>clferry</id>
  <metadata_license>CC0-1.0</metadata_license>
  <name>clferry</name>
  <summary>Find the fastest way to move an image to an OpenCL device and back</summary>
  <description>
    <p>
      clferry finds the fastest correct way to get an image onto an OpenCL device, use it there and
      get it back, and shows why. Every figure is verified pixel by pixel, and comes with its 95%
      interval and the device's limit. It needs no GPU: PoCL runs it on the CPU.
    </p>
    <ul>
      <li>Ranks writes, maps, pinned and staged transfers, for buffers and images</li>
      <li>Advises a route for your frame and frame rate, and writes its program</li>
      <li>Compares runs and devices, and exports charts, CSV and reports</li>
      <li>Has lessons that put common claims to the test on a student's own device</li>
    </ul>
  </description>
  <launchable type="desktop-id">clferry.desktop</launchable>
  <icon type="stock">clferry</icon>
  <categories>
    <category>Development</category>
    <category>Profiling</category>
  </categories>
  <provides>
    <binary>clferry</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
