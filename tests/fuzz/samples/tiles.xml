<?xml version="1.0" encoding="UTF-8"?>
<tileset name="tiles" tilewidth="16" tileheight="16" objectalignment="bottomleft" tilerendersize="tile">
 <tileoffset x="0" y="0"/>
 <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="1" type="oneway"><properties><property name="bounce" type="int" value="48"/></properties></tile>
 <tile id="2">
  <image width="16" height="16"/>
  <properties><property name="left" type="int" value="0"/><property name="right" type="int" value="16"/></properties>
  <objectgroup><object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup>
 </tile>
 <tile id="3" type="ladder"/>
 <tile id="4" type="spikes"><objectgroup><object x="0" y="8" width="16" height="8"/></objectgroup></tile>
</tileset>
