<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
	<property name="fileExtensions" value="java" />
	<module name="FileTabCharacter" />
	<module name="NewlineAtEndOfFile" />
	<module name="LineLength"><property name="max" value="120" /></module>
	<module name="TreeWalker">
		<module name="AvoidStarImport" />
		<module name="UnusedImports" />
		<module name="RedundantImport" />
		<module name="ConstantName" />
		<module name="LocalVariableName" />
		<module name="MemberName" />
		<module name="MethodName" />
		<module name="ParameterName" />
		<module name="TypeName" />
		<module name="LeftCurly" />
		<module name="NeedBraces" />
		<module name="WhitespaceAfter" />
		<module name="ModifierOrder" />
		<module name="RedundantModifier" />
		<module name="EmptyCatchBlock" />
		<module name="EqualsHashCode" />
		<module name="FallThrough" />
		<module name="MissingSwitchDefault" />
		<module name="OneStatementPerLine" />
		<module name="SimplifyBooleanExpression" />
		<module name="StringLiteralEquality" />
	</module>
</module>
